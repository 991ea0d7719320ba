import type { RunListing } from "@awf/client";

/** Whether a run goes on by itself, so that its elapsed time still grows. */
export function isLive(status: RunListing["status"]): boolean {
  return status === "running" || status === "parked";
}
