import { withSourceText } from "@awf/engine/internal";
import type { DrillFinding } from "./report.ts";

/** A finding, with marks that identify it. Two findings that share a mark are merged. */
export interface Found extends Omit<DrillFinding, "pass"> {
  readonly marks: readonly string[];
  /** The finding held the run, so it is preferred when findings are merged. */
  readonly held?: true;
}

/** Keeps each finding once. */
export class Findings {
  readonly #found: (Found & { readonly pass: string })[] = [];

  add(found: Found, pass: string): void {
    const index = this.#found.findIndex(({ marks }) =>
      marks.some((it) => found.marks.includes(it)),
    );
    const same = this.#found[index];
    if (!same) this.#found.push({ ...found, pass });
    else {
      const better = found.held && !same.held ? { ...found, pass } : same;
      this.#found[index] = { ...better, marks: [...new Set([...same.marks, ...found.marks])] };
    }
  }

  get list(): DrillFinding[] {
    return this.#found.map(({ kind, message, advice, at, pass }) => ({
      ...{ kind, message, advice, pass },
      ...(at && { at: withSourceText(at) }),
    }));
  }
}
