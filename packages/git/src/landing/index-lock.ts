import { randomUUID } from "node:crypto";
import { readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { copyIndex } from "../checkpoints/private-index.ts";
import type { TreeGit } from "../tree.ts";
import { Refusal } from "./contract.ts";
import type { Site } from "./site.ts";

/** An editor's `git status` holds the lock for a moment. */
const TIMEOUT_MS = 1000;
const POLL_MS = 50;
const DRAFT = "index.awf-";

/** A copy of a checkout's index, for git to change while awf holds the lock on the real one. */
export interface DraftIndex {
  readonly git: TreeGit;
  /** Makes it the checkout's index. */
  install(): void;
}

/**
 * Takes git's lock on a checkout's index. Unlike git, awf writes a signature in the lock, so a lock
 * left by a killed landing is never confused with the user's own. Until the next landing finishes
 * the work, that lock also stops the user from committing a half-updated checkout.
 */
export async function lockIndex({ own, tree }: Site, onto: string): Promise<void> {
  const lock = join(own, "index.lock");
  const giveUpAt = Date.now() + TIMEOUT_MS;
  while (!isSigned(lock, onto)) {
    try {
      writeFileSync(lock, signature(onto), { flag: "wx" });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
      if (Date.now() > giveUpAt) {
        throw new Refusal(
          `${onto} is checked out in ${tree.path}, where another git command is at work. If none is, remove ${lock}.`,
        );
      }
      await sleep(POLL_MS);
    }
  }
}

/** Removes the lock only if a landing onto `onto` took it. `own` is the checkout's git folder. */
export function unlockIndex(own: string, onto: string): void {
  const lock = join(own, "index.lock");
  if (!isSigned(lock, onto)) return;
  for (const name of readdirSync(own))
    if (name.startsWith(DRAFT)) rmSync(join(own, name), { force: true });
  rmSync(lock, { force: true });
}

export async function draftIndex({ own, git }: Site): Promise<DraftIndex> {
  const [real, index] = [join(own, "index"), join(own, DRAFT + randomUUID())];
  await copyIndex(real, index);
  const inDraft: TreeGit = (args, options) => git(args, { ...options, index });
  await inDraft(["update-index", "-q", "--ignore-submodules", "--refresh"]);
  return { git: inDraft, install: () => renameSync(index, real) };
}

function signature(onto: string): string {
  return `awf is landing onto ${onto}. If it was killed, continue its run, which removes this file.\n`;
}

function isSigned(lock: string, onto: string): boolean {
  try {
    return readFileSync(lock, "utf8") === signature(onto);
  } catch {
    return false;
  }
}
