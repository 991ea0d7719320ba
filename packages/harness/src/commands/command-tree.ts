import { marksInUse, sweep } from "../processes/sweep.ts";
import type { OwnedTree, ProcessTrees } from "../processes/trees.ts";
import type { StartedProcess } from "./start-process.ts";

const GROUP_POLL_MS = 1000;

/** A command's process and its descendants. */
export class CommandTree implements OwnedTree {
  group: number | undefined;
  readonly #trees: ProcessTrees;
  readonly #child: StartedProcess;
  readonly #mark: string;
  readonly #onGone: () => void;
  #poll: NodeJS.Timeout | undefined;
  #ending: Promise<void> | undefined;

  constructor(trees: ProcessTrees, child: StartedProcess, mark: string, onGone: () => void) {
    this.group = child.pid;
    this.#trees = trees;
    this.#child = child;
    this.#mark = mark;
    this.#onGone = onGone;
    trees.adopt(this);
  }

  end(): Promise<void> {
    this.#ending ??= sweep(this.#mark, this.group === undefined ? [] : [this.group]).then(() => {
      // Does nothing unless the sweep could not run.
      this.#child.kill();
      this.#forget();
    });
    return this.#ending;
  }

  /**
   * Call after the command exits. Its background processes stay owned until they exit or `end`
   * runs.
   */
  async linger(): Promise<void> {
    if (this.#ending) return;
    if (this.group !== undefined && hasMembers(this.group)) {
      this.#poll = setTimeout(() => void this.linger(), GROUP_POLL_MS).unref();
      return;
    }
    this.#trees.forgetGroup(this);
    if ((await marksInUse(this.#mark)).size > 0 || this.#ending) return;
    this.#ending = Promise.resolve();
    this.#forget();
  }

  #forget(): void {
    clearTimeout(this.#poll);
    this.#trees.forget(this);
    this.#onGone();
  }
}

function hasMembers(group: number): boolean {
  try {
    return process.kill(-group, 0);
  } catch {
    return false;
  }
}
