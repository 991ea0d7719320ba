import type { Receipt } from "@awf/client";

/** What to say when a text is on record but no process is there to read it. */
export function unreadNotice({ status, waking }: Receipt): string | undefined {
  if (status === "running" || waking?.outcome === "woken") return undefined;
  const standing = waking?.outcome === "failed" ? `was not woken: ${waking.why}` : `is ${status}.`;
  return `Kept, but not read yet. The run ${standing} It goes on with \`awf run --continue\`.`;
}
