import { once } from "node:events";
import { AwfError, isAwfError, messageOf } from "@awf/core";
import type { Handover, Verdict } from "../running/detach.ts";
import { runUnattended } from "../running/unattended.ts";

/** `awf --detached`: the process that `awf run --here` starts. */
export async function detached(): Promise<number> {
  if (!process.send) throw new AwfError("usage", "--detached is awf's own. Use `awf run --here`.");
  const [handover] = (await once(process, "message")) as [Handover];
  // The starter exits on the first, or may have been killed: neither is this run's failure.
  const tell = (verdict: Verdict): Promise<unknown> =>
    new Promise((sent) => process.send?.(verdict, undefined, undefined, sent));
  try {
    return await runUnattended({ ...handover, onStarted: (attempt) => void tell({ attempt }) });
  } catch (error) {
    await tell({
      code: isAwfError(error) ? error.code : "internal-error",
      error: messageOf(error),
    });
    throw error;
  }
}
