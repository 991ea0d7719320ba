import { type ConfinedFolder, confinementOf } from "@awf/core/internal";
import type { Tree } from "@awf/git/internal";
import type { AttemptWriter } from "../attempt/writer.ts";

interface ConfinementDeps {
  readonly writer: AttemptWriter;
  readonly cwd: string;
}

/** Keeps what a sandboxed agent wrote from running outside its sandbox. */
export class Confinement {
  readonly #deps: ConfinementDeps;

  constructor(deps: ConfinementDeps) {
    this.#deps = deps;
  }

  /** Whose sandbox a command in `folder` runs in, if anyone's. */
  of(folder: string): ConfinedFolder | undefined {
    return confinementOf(this.#deps.writer.state, folder, this.#deps.cwd);
  }

  /**
   * The paths, relative to the repository's top, that a landing of `tree` may not change. There are
   * none unless the tree is confined. Compare them with `guardedAmong`.
   */
  async guarded(tree: Pick<Tree, "path">): Promise<string[]> {
    return this.of(tree.path) ? [".gitmodules", ".husky"] : [];
  }
}
