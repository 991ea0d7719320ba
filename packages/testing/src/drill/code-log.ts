import type { SourceLine } from "@awf/core";
import { isChecked } from "@awf/core/internal";
import { type ProbedCall, userLineIn } from "@awf/engine/internal";
import type { Read } from "./simulated-globals.ts";
import type { Stack } from "./stack.ts";

export interface LoggedCall extends ProbedCall {
  readonly trace: Stack;
}

/** What the workflow's code did in one pass, over all its attempts. */
export class CodeLog {
  readonly calls: LoggedCall[] = [];
  /** One for each line that read the clock or drew a random number. */
  readonly reads: Read[] = [];
  /** The keys of the worktrees that it made. */
  readonly worktrees: Set<string> = new Set();

  /** The calls that a later attempt must make again. */
  get checked(): LoggedCall[] {
    return this.calls.filter(({ kind, inEffect }) => isChecked(kind) && !inEffect);
  }

  noteRead(read: Read): void {
    const { file, line } = read.at;
    if (!this.reads.some(({ at }) => at.file === file && at.line === line)) this.reads.push(read);
  }

  /** The line that made the call `id`. If its stack shows no such line, that of an earlier call. */
  lineOf(id: string | undefined): SourceLine | undefined {
    const upTo = this.calls.findLastIndex((call) => call.id === id);
    const branch = this.calls[upTo]?.branch;
    const before = this.calls.slice(0, upTo + 1).reverse();
    for (const call of [...before.filter((it) => it.branch === branch), ...before]) {
      const line = userLineIn(call.trace.stack);
      if (line) return line;
    }
    return undefined;
  }
}
