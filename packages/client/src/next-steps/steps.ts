import type { Hold, Json } from "@awf/core";
import { awfCommand } from "@awf/core/internal";

/** Something that a person can do next, with the command that does it. */
export interface NextStep {
  /** Later versions add actions. */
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
  /** A few words, as for a button. It holds none of the user's text. */
  readonly label: string;
  /** One line, quoted for bash and zsh. An answer's text may be added as a last word. */
  readonly command: string;
  /** The key of the one item that it is about. */
  readonly item?: string;
  /** A retry would not do in its place: the run needs this command's `--from-stage` or `--budget`. */
  readonly needsFlags?: true;
}

/** The flags with which a command finds the run's record. */
export type Place = readonly string[];

/** Shows where the user's own text goes. A command that is given it reads the text from its input. */
export const PLACEHOLDER = "…";

export interface Answerable {
  readonly id: string;
  /** The agent that asks, or for a request the participant who is asked. */
  readonly from: string;
}

/** A question's id names its participant too, so `as` only tells the reader whom they speak as. */
export function answerStep(
  ref: string,
  { id, from }: Answerable,
  place: Place,
  as?: string,
): NextStep {
  const speaker = as === undefined ? [] : ["--as", as];
  return step("answer", "Answer", ["reply", ref, from, "--to", id, ...speaker, ...place]);
}

export function confirmStep(ref: string, { id, from }: Answerable, place: Place): NextStep {
  return step("confirm", "Confirm", ["reply", ref, from, "--to", id, "--confirm", ...place]);
}

/** An answer, to a question whose agent has gone on with its assumption. */
export function overruleStep(ref: string, question: Answerable, place: Place): NextStep {
  return { ...answerStep(ref, question, place), action: "overrule", label: "Overrule" };
}

export function assumptionDiffStep(ref: string, id: string, place: Place): NextStep {
  return step("diff", "See the diff", ["diff", ref, "--assumption", id, ...place]);
}

/** `schema` is the event's. If that wants data, the command ends in the placeholder. */
export function emitStep(ref: string, event: string, schema: Json, place: Place): NextStep {
  const words = takesEmptyData(schema) ? [event] : [event, PLACEHOLDER];
  return step("emit", "Send the event", withOperands(["emit", ref], words, place));
}

/** Of one item, or else of all that failed. */
export function retryStep(ref: string, place: Place, item?: string): NextStep {
  if (item === undefined || !canBeTyped(item))
    return step("retry", "Retry", ["retry", ref, ...place]);
  const flag = item.startsWith("-") ? [`--item=${item}`] : ["--item", item];
  return { ...step("retry", "Retry this item", ["retry", ref, ...flag, ...place]), item };
}

/** Of one worktree or item, or else of the whole run. */
export function diffStep(ref: string, place: Place, item?: string): NextStep {
  if (item === undefined || !canBeTyped(item))
    return step("diff", "See the diff", ["diff", ref, ...place]);
  return { ...step("diff", "See the diff", withOperands(["diff", ref], [item], place)), item };
}

export function upgradeStep(ref: string, place: Place): NextStep {
  return step("upgrade", "Upgrade", ["upgrade", ref, ...place]);
}

export function wakeStep(place: Place): NextStep {
  return step("wake", "Wake it", ["tick", ...place]);
}

export function cancelStep(ref: string, place: Place): NextStep {
  return step("cancel", "Cancel", ["cancel", ref, ...place]);
}

export function showStep(ref: string, place: Place): NextStep {
  return step("show", "See the run", ["runs", ref, ...place]);
}

export function logsStep(ref: string, place: Place): NextStep {
  return step("logs", "Read the log", ["logs", ref, ...place]);
}

export function watchStep(ref: string, place: Place): NextStep {
  return step("watch", "Watch", ["logs", ref, "--follow", ...place]);
}

export function attachStep(ref: string, agent: string, place: Place): NextStep {
  return step("attach", "Open its pane", ["attach", ref, agent, ...place]);
}

export function reportStep(place: Place): NextStep {
  return step("report", "See the report", ["report", ...place]);
}

export function unscheduleStep(name: string, place: Place): NextStep {
  return step("unschedule", "Remove the schedule", ["schedule", "remove", name, ...place]);
}

/** `command` is the harness's own. */
export function loginStep(command: string): NextStep {
  return { action: "login", label: "Log in", command };
}

/** A hold's commands were worded when the run was held, and are in the record. */
export function holdSteps({ login, next }: Hold): NextStep[] {
  return [...(login === undefined ? [] : [loginStep(login)]), wayOut(next)];
}

function wayOut(command: string): NextStep {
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
function withOperands(head: string[], operands: string[], place: Place): string[] {
  return operands.some((word) => word.startsWith("-"))
    ? [...head, ...place, "--", ...operands]
    : [...head, ...operands, ...place];
}

/** No argument can hold a NUL or half a character, and awf refuses an empty one. */
function canBeTyped(word: string): boolean {
  return word !== "" && !/[\0\p{Surrogate}]/u.test(word);
}

function takesEmptyData(schema: Json): boolean {
  const { type, required, ...rest } = Object(schema) as Record<string, Json | undefined>;
  if (type === undefined) return Object.keys(rest).every((key) => key === "$schema");
  return type === "object" && !(Array.isArray(required) && required.length > 0);
}
