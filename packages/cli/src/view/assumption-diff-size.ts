import { type DiffSize, filesOf, sizeOf } from "@awf/client/internal/diffs";
import type { RunState } from "@awf/core";

/** Asks git for the size of the changes that rest on the assumption at the prompt. */
export class AssumptionDiffSize {
  readonly #onMeasured: () => void;
  #range: string | undefined;
  #size: DiffSize | undefined;

  constructor(onMeasured: () => void) {
    this.#onMeasured = onMeasured;
  }

  /** `undefined` until git has answered, or if git fails. `awf diff` then shows the error. */
  of({ assumptions, worktrees, start }: RunState, id: string | undefined): DiffSize | undefined {
    const assumption = assumptions?.find((it) => it.id === id);
    const worktree = assumption && worktrees.get(assumption.worktree);
    const [from, to] = [assumption?.checkpoint?.commit, worktree?.checkpoint?.commit];
    if (!start || !worktree || from === undefined || to === undefined) return undefined;
    const range = `${from} ${to}`;
    if (range === this.#range) return this.#size;
    this.#range = range;
    this.#size = undefined;
    const { key, branch } = worktree;
    const diff = {
      repository: start.launch.cwd,
      worktree: key,
      branch,
      from,
      to,
      lacksWork: false,
    };
    filesOf(diff).then(
      (files) => {
        if (range !== this.#range) return;
        this.#size = sizeOf(files);
        this.#onMeasured();
      },
      () => {},
    );
    return undefined;
  }
}
