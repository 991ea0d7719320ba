import type { Entry } from "../entries.ts";
import { type CommandPurpose, commandText } from "./commands.ts";

/** One command that awf ran: a `wf.exec`, a worktree's `setup`, or a try of a check. */
export interface CommandSpan {
  readonly id: string;
  readonly purpose: CommandPurpose;
  /** The command as a person would type it. */
  readonly command: string;
  /** Relative to the run's folder, `wf.cwd`. */
  readonly cwd: string;
  /** The file with its whole output. A script in a test has none. */
  readonly output?: string;
  /** The agent whose work the command checks. */
  readonly agent?: string;
  /** The agent in whose sandbox the command runs. */
  readonly sandboxOf?: string;
  readonly startedAt: number;
  readonly endedAt?: number;
  /** Absent while it runs. */
  readonly exitCode?: number | null;
  /** Why `exitCode` is `null`, as in "timed out after 5m". */
  readonly reason?: string;
}

/** A run's commands, in order of start. Feed it the entries in order. */
export class CommandHistory {
  /** Each `output` is relative to the run's folder in the run root. */
  readonly spans: CommandSpan[] = [];
  /** The index in `spans` of each running command, by id. */
  readonly #running = new Map<string, number>();

  get running(): CommandSpan[] {
    return [...this.#running.values()].flatMap((index) => this.spans[index] ?? []);
  }

  add(entry: Entry): void {
    if (entry.type === "command-started") {
      const { id, purpose, cwd, output, agent, sandboxOf, at: startedAt } = entry;
      this.#running.set(id, this.spans.length);
      this.spans.push({
        ...{ id, purpose, command: commandText(entry.command), cwd, startedAt },
        ...(output !== undefined && { output }),
        ...(agent !== undefined && { agent }),
        ...(sandboxOf !== undefined && { sandboxOf }),
      });
    } else if (entry.type === "command-ended") {
      const { id, exitCode, reason, at: endedAt } = entry;
      this.#end(id, { endedAt, exitCode, ...(reason !== undefined && { reason }) });
    } else if (entry.type === "attempt-ended" || entry.type === "attempt-started") {
      // The attempt's process died, and nobody recorded when.
      for (const id of [...this.#running.keys()])
        this.#end(id, { exitCode: null, reason: "was cut off with its attempt" });
    }
  }

  #end(id: string, ending: Partial<CommandSpan>): void {
    const index = this.#running.get(id) ?? -1;
    const span = this.spans[index];
    if (span) this.spans[index] = { ...span, ...ending };
    this.#running.delete(id);
  }
}
