import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { replaceFile } from "@awf/files/internal";
import { isErrorExit } from "../git.ts";
import { ownFoldersIn, textOf } from "./links.ts";
import type { Repository } from "./repository.ts";

const TRIES = 8;
/** git holds the lock of a ref or of its settings for milliseconds. */
const STALE_MS = 1000;
const CONTENDED = /commondir|could not lock config|\.lock': File exists/;

/**
 * Retries git commands that another process's `git worktree add`, live or killed, can get in the
 * way of.
 */
export async function retryOnContention<Value>(
  { common }: Repository,
  work: () => Promise<Value>,
): Promise<Value> {
  for (let tries = 1; ; tries++) {
    try {
      return await work();
    } catch (error) {
      if (tries === TRIES || !isErrorExit(error) || !CONTENDED.test(error.stderr)) throw error;
    }
    await setTimeout(tries * 25);
    // Repair any empty `commondir`. One fails every command that lists worktrees, and its content
    // is fixed.
    for (const file of ownFoldersIn(common).map((own) => join(own, "commondir")))
      if (textOf(file) === "") replaceFile(file, "../..\n");
  }
}

/** Removes the lock that a killed attempt's git may have left, once no live git can be holding it. */
export async function removeStaleLock(lock: string): Promise<void> {
  const stamp = () => statSync(lock, { throwIfNoEntry: false })?.mtimeMs;
  const before = stamp();
  if (before === undefined) return;
  await setTimeout(Math.min(STALE_MS, Math.max(0, before + STALE_MS - Date.now())));
  if (stamp() === before) rmSync(lock, { force: true });
}
