import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { resolve } from "node:path";
import { AwfError } from "@awf/core";
import { MARK_PREFIX, newTreeMark, ownerMark } from "./marks.ts";
import { sweep, sweepNarrowly } from "./sweep.ts";
import { startWatchdog, type Watchdog } from "./watchdog.ts";

export interface TreesOptions {
  /** Any text that no other owner on this machine uses. */
  readonly token: string;
  /** Paths to remove once the processes are gone. */
  readonly cleanUp?: readonly string[];
  /** True if the processes share awf's process group, whose other members must be spared. */
  readonly sharesGroup?: boolean;
}

export interface OwnedTree {
  /**
   * The tree's process group. Cleared once the group is empty, because its id can then be reused.
   */
  group?: number;
  end(): Promise<void>;
}

/** One owner's process trees. A watchdog ends them if this process dies first. */
export class ProcessTrees {
  readonly #options: TreesOptions;
  readonly #paths: readonly string[];
  readonly #running = new Set<OwnedTree>();
  #watchdog: Watchdog | undefined;
  #ended: Promise<void> | undefined;

  constructor(options: TreesOptions) {
    this.#options = options;
    this.#paths = (options.cleanUp ?? []).map((path) => resolve(path));
  }

  get ended(): boolean {
    return this.#ended !== undefined;
  }

  /** Makes the mark for a tree that is about to start, and starts the watchdog if need be. */
  newMark(): ReturnType<typeof newTreeMark> {
    const { token, sharesGroup } = this.#options;
    if (!this.ended && !this.#watchdog?.alive)
      this.#watchdog = startWatchdog(ownerMark(token), this.#paths, sharesGroup);
    return newTreeMark(token);
  }

  adopt(tree: OwnedTree): void {
    this.#running.add(tree);
    this.#tellWatchdog();
  }

  forgetGroup(tree: OwnedTree): void {
    tree.group = undefined;
    this.#tellWatchdog();
  }

  forget(tree: OwnedTree): void {
    this.#running.delete(tree);
    this.#tellWatchdog();
  }

  /** Never rejects. */
  endAll(): Promise<void> {
    this.#ended ??= this.#endAll();
    return this.#ended;
  }

  async #endAll(): Promise<void> {
    await Promise.all([...this.#running].map((tree) => tree.end()));
    await this.#watchdog?.dismiss();
    await Promise.allSettled(
      this.#paths
        .filter((path) => existsSync(path))
        .map((path) => rm(path, { recursive: true, force: true })),
    );
  }

  #tellWatchdog(): void {
    this.#watchdog?.watch([...this.#running].flatMap(({ group }) => group ?? []));
  }
}

/** Kills what the owner with these options left running. Rejects if a process survives. */
export async function endTreesOf({ token, sharesGroup }: TreesOptions): Promise<void> {
  const mark = ownerMark(token);
  if (await (sharesGroup ? sweepNarrowly(mark) : sweep(mark, []))) return;
  throw new AwfError(
    "processes-survive",
    "Processes of an earlier attempt could not be ended. End those that have " +
      `${MARK_PREFIX}${mark.slice(0, -1)} in their environment, and try again.`,
  );
}
