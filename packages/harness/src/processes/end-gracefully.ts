import { setTimeout as sleep } from "node:timers/promises";
import type { HarnessProcess } from "../contract.ts";

/** Closes a CLI's input, gives it `graceMs` to save its session and exit, and then kills its tree. */
export async function endGracefully(child: HarnessProcess, graceMs: number): Promise<void> {
  child.closeInput();
  await Promise.race([child.exited, sleep(graceMs, undefined, { ref: false })]);
  await child.end();
}
