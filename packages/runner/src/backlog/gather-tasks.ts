import { counted } from "@awf/client/internal/figures";
import { AwfError } from "@awf/core";
import { readText } from "../loading/read-text.ts";
import { readTaskList } from "./task-list.ts";

export interface Gathered {
  readonly tasks: readonly string[];
  /** Lines that tell the user what was read. */
  readonly notes: readonly string[];
}

/** The tasks on the command line, and then those in the file `from`. Throws if there is none. */
export function gatherTasks(given: readonly string[], from: string | undefined): Gathered {
  const blank = given.findIndex((task) => task.trim() === "");
  if (blank >= 0) throw new AwfError("usage", `Task ${blank + 1} is empty. Say what to do.`);
  if (from === undefined) {
    if (given.length > 1 && given.every((task) => /^[A-Za-z]+[.,]?$/.test(task)))
      throw new AwfError(
        "usage",
        `That would be ${given.length} tasks of one word each. Put quotes around a task, or list such tasks in a file for --from.`,
      );
    if (given.length > 0) return { tasks: given, notes: [] };
    throw new AwfError("usage", 'Give a task, as in awf do "Fix the login", or --from tasks.md.');
  }

  const what = from === "-" ? "Standard input" : from;
  const { tasks, ticked, prose } = readTaskList(readText(what, from), what);
  if (tasks.length + given.length === 0) {
    const problem = ticked > 0 ? "has only ticked tasks" : "has no task";
    throw new AwfError("usage", `${what} ${problem}. Write a list, or one task a line.`);
  }
  const count = counted(tasks.length, "task");
  const source = from === "-" ? "standard input" : from;
  return {
    tasks: [...given, ...tasks],
    notes: [
      `· read ${count} from ${source}${ticked > 0 ? `, and skipped ${ticked} ticked` : ""}`,
      ...(prose.length > 0
        ? [`! No agent sees the text outside the tasks, on ${spans(prose)}.`]
        : []),
    ],
  };
}

/** Such as `lines 1-3, 9`. */
function spans(numbers: readonly number[]): string {
  const all = new Set(numbers);
  const ends = numbers.filter((line) => !all.has(line + 1));
  const parts = numbers
    .filter((line) => !all.has(line - 1))
    .map((start, at) => (start === ends[at] ? start : `${start}-${ends[at]}`));
  return `${numbers.length === 1 ? "line" : "lines"} ${parts.join(", ")}`;
}
