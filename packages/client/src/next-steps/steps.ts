import type { Hold, Json } from "@awf/core";
import { awfCommand } from "@awf/core/internal";

/** Something that a person can do next, with the command that does it. */
export interface NextStep {
  /** The kind of step. Later versions add more. */
  readonly action:
    | "answer"
    | "confirm"
    | "overrule"
    | "emit"
    | "retry"
    | "continue"
    | "upgrade"
    | "wake"
    | "login"
    | "cancel"
    | "diff"
    | "show"
    | "logs"
    | "watch"
    | "attach"
    | "report"
    | "unschedule";
  /** A few words, as for a button. They never include the user's text. */
  readonly label: string;
  /**
   * The command, on one line and quoted for bash and zsh. Add an answer's text as its last word.
   */
  readonly command: string;
  /** The key of the item that the step is about, if it is about one item. */
  readonly item?: string;
  /** A plain retry will not do: the run needs this command's `--from-stage` or `--budget`. */
  readonly needsFlags?: true;
}

/** The flags with which a command finds the run's record. */
export type RecordFlags = readonly string[];

/**
 * Marks where the user's own text goes. A command run with it reads the text from standard input.
 */
export const PLACEHOLDER = "…";

export interface Answerable {
  readonly id: string;
  /** The agent that asks, or for a request the participant who is asked. */
  readonly from: string;
}

/** The question's id implies the participant. `as` only shows the reader whom they answer for. */
export function answerStep(
  ref: string,
  { id, from }: Answerable,
  place: RecordFlags,
  as?: string,
): NextStep {
  const speaker = as === undefined ? [] : ["--as", as];
  return step("answer", "Answer", ["reply", ref, from, "--to", id, ...speaker, ...place]);
}

export function confirmStep(ref: string, { id, from }: Answerable, place: RecordFlags): NextStep {
  return step("confirm", "Confirm", ["reply", ref, from, "--to", id, "--confirm", ...place]);
}

/** Answers a question whose agent has already gone on with its assumption. */
export function overruleStep(ref: string, question: Answerable, place: RecordFlags): NextStep {
  return { ...answerStep(ref, question, place), action: "overrule", label: "Overrule" };
}

export function assumptionDiffStep(ref: string, id: string, place: RecordFlags): NextStep {
  return step("diff", "See the diff", ["diff", ref, "--assumption", id, ...place]);
}

/** If the event's `schema` needs data, the command ends in the placeholder. */
export function emitStep(ref: string, event: string, schema: Json, place: RecordFlags): NextStep {
  const words = takesEmptyData(schema) ? [event] : [event, PLACEHOLDER];
  return step("emit", "Send the event", withOperands(["emit", ref], words, place));
}

/** Retries one item, or else all the items that failed. */
export function retryStep(ref: string, place: RecordFlags, item?: string): NextStep {
  if (item === undefined || !canBeTyped(item))
    return step("retry", "Retry", ["retry", ref, ...place]);
  const flag = item.startsWith("-") ? [`--item=${item}`] : ["--item", item];
  return { ...step("retry", "Retry this item", ["retry", ref, ...flag, ...place]), item };
}

/** Shows the diff of one worktree or item, or else of the whole run. */
export function diffStep(ref: string, place: RecordFlags, item?: string): NextStep {
  if (item === undefined || !canBeTyped(item))
    return step("diff", "See the diff", ["diff", ref, ...place]);
  return { ...step("diff", "See the diff", withOperands(["diff", ref], [item], place)), item };
}

export function upgradeStep(ref: string, place: RecordFlags): NextStep {
  return step("upgrade", "Upgrade", ["upgrade", ref, ...place]);
}

export function wakeStep(place: RecordFlags): NextStep {
  return step("wake", "Wake it", ["tick", ...place]);
}

export function cancelStep(ref: string, place: RecordFlags): NextStep {
  return step("cancel", "Cancel", ["cancel", ref, ...place]);
}

export function showStep(ref: string, place: RecordFlags): NextStep {
  return step("show", "See the run", ["runs", ref, ...place]);
}

export function logsStep(ref: string, place: RecordFlags): NextStep {
  return step("logs", "Read the log", ["logs", ref, ...place]);
}

export function watchStep(ref: string, place: RecordFlags): NextStep {
  return step("watch", "Watch", ["logs", ref, "--follow", ...place]);
}

export function attachStep(ref: string, agent: string, place: RecordFlags): NextStep {
  return step("attach", "Open its pane", ["attach", ref, agent, ...place]);
}

export function reportStep(place: RecordFlags): NextStep {
  return step("report", "See the report", ["report", ...place]);
}

export function unscheduleStep(name: string, place: RecordFlags): NextStep {
  return step("unschedule", "Remove the schedule", ["schedule", "remove", name, ...place]);
}

/** `command` is the harness's login command. */
export function loginStep(command: string): NextStep {
  return { action: "login", label: "Log in", command };
}

/** A hold's commands were worded when the run was held, and are in the record. */
export function holdSteps({ login, next }: Hold): NextStep[] {
  return [...(login === undefined ? [] : [loginStep(login)]), stepForCommand(next)];
}

function stepForCommand(command: string): NextStep {
  if (command.startsWith("awf upgrade ")) return { action: "upgrade", label: "Upgrade", command };
  if (command.startsWith("awf retry ")) return { action: "retry", label: "Retry", command };
  if (command.startsWith("awf tick")) return { action: "wake", label: "Wake it", command };
  const needsFlags = command.includes(" --continue --from-stage ");
  return { action: "continue", label: "Continue", command, ...(needsFlags && { needsFlags }) };
}

export function step(action: NextStep["action"], label: string, words: string[]): NextStep {
  return { action, label, command: awfCommand(words) };
}

/** An operand that starts with a dash would be read as a flag, unless it follows `--`. */
function withOperands(head: string[], operands: string[], place: RecordFlags): string[] {
  return operands.some((word) => word.startsWith("-"))
    ? [...head, ...place, "--", ...operands]
    : [...head, ...operands, ...place];
}

/** An argument cannot hold a NUL or a lone surrogate, and awf refuses an empty argument. */
function canBeTyped(word: string): boolean {
  return word !== "" && !/[\0\p{Surrogate}]/u.test(word);
}

function takesEmptyData(schema: Json): boolean {
  const { type, required, ...rest } = Object(schema) as Record<string, Json | undefined>;
  if (type === undefined) return Object.keys(rest).every((key) => key === "$schema");
  return type === "object" && !(Array.isArray(required) && required.length > 0);
}
