import type { Entry } from "../entries.ts";
import { isConfirmed } from "./holding.ts";

interface Made {
  readonly branch: string;
  readonly position: number;
  confirmedAt?: number;
  undoneAt?: number;
}

/**
 * Remembers when each of a run's assumptions was made and confirmed, since `RunState` forgets that.
 */
export class Confirmations {
  private readonly made = new Map<string, Made>();

  get isEmpty(): boolean {
    return this.made.size === 0;
  }

  add(entry: Entry, position: number): void {
    if (entry.type === "assumed") this.made.set(entry.id, { branch: entry.branch, position });
    if (entry.type === "rewound") for (const id of entry.undoes ?? []) this.#undo(id, position);
    if (entry.type !== "assumption-ended") return;
    const made = this.made.get(entry.id);
    if (made && isConfirmed(entry)) made.confirmedAt = position;
    if (entry.end.kind === "withdrawn") this.#undo(entry.id, position);
  }

  /** Whether the branch at `path`, or one inside it, has ever made an assumption. */
  anyIn(path: string): boolean {
    return !this.isEmpty && [...this.made.values()].some(({ branch }) => branch.startsWith(path));
  }

  /** The ids of the assumptions on which the branch at `path` rested at this position. */
  under(path: string, position: number): string[] {
    return [...this.made]
      .filter(([, it]) => path.startsWith(it.branch) && it.position < position)
      .filter(([, it]) => (it.confirmedAt ?? it.undoneAt ?? Infinity) > position)
      .map(([id]) => id);
  }

  /**
   * The position at which the last of these assumptions was confirmed. `undone` if any was undone,
   * or else `held` if any is unconfirmed.
   */
  releaseOf(ids: readonly string[]): number | "held" | "undone" {
    const made = ids.flatMap((id) => this.made.get(id) ?? []);
    if (made.some(({ undoneAt }) => undoneAt !== undefined)) return "undone";
    const last = Math.max(0, ...made.map(({ confirmedAt = Infinity }) => confirmedAt));
    return last === Infinity ? "held" : last;
  }

  /** The `set` steps of a `wf.state` that have taken effect, in the order in which they did. */
  inEffect<Write extends { readonly id: string; readonly start: number }>(
    writes: readonly Write[],
  ): Write[] {
    return writes
      .flatMap((write) => {
        const release = this.releaseOf(this.under(write.id, write.start));
        return typeof release === "number" ? { write, at: Math.max(release, write.start) } : [];
      })
      .sort((a, b) => a.at - b.at || a.write.start - b.write.start)
      .map(({ write }) => write);
  }

  #undo(id: string, position: number): void {
    const made = this.made.get(id);
    if (made) made.undoneAt ??= position;
  }
}
