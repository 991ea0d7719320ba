import { messageOf } from "@awf/core";
import { describeStep, isEffect, type Step, type StepIndex } from "@awf/core/internal";
import type { LostClass } from "./thrown.ts";

/** A way in which the code no longer matches the record. `step` is the recorded one. */
export type Mismatch = Difference & {
  /**
   * The code had just been handed this error without its class, which may be why it took another
   * path.
   */
  readonly lost?: LostClass;
};

type Difference =
  /** `asked` is the current fingerprint, and `text` the current question. */
  | { kind: "reworded"; step: Step; asked: string; text?: string }
  /** `problem` finishes the sentence "It cannot be reused: …". */
  | { kind: "misfit"; step: Step; problem: string }
  /** `asked` is the id of the call that came where `step` is recorded. */
  | { kind: "added" | "added-wait" | "busy" | "moved"; step: Step; asked: string }
  | { kind: "unreached"; step: Step }
  /** `asked` is the id of an added call, which would rest on what the turn `step` assumed. */
  | { kind: "unconfirmed"; step: Step; asked: string }
  /** The code asks for the old prompt of `step`, which was kept as reworded. */
  | { kind: "mispaired"; step: Step }
  /** `asked` is the key of the item that now stands in the place of `step`. */
  | { kind: "replaced" | "reordered"; step: Step; asked: string }
  /** `byAdded` says that the error came from a step which an upgrade added. */
  | { kind: "threw"; step: Step; error: unknown; byAdded?: boolean };

/** The command that lets a held run go on. */
export type WayOut =
  | { readonly how: "upgrade" }
  | { readonly how: "tick" }
  | { readonly how: "continue"; readonly redo?: true; readonly fromStage?: string };

const CONTEXT = 30;
const LONGEST_DIFFERENCE = 200;

export function explain(steps: StepIndex, mismatch: Mismatch): string {
  const { kind, lost } = mismatch;
  const what = describeMismatch(steps, mismatch);
  if (mismatch.kind === "threw" && mismatch.byAdded)
    return `${what} That came from a step which the upgrade added. Upgrade again to try it again.`;
  if (lost) {
    const edited =
      kind === "threw" ? "" : " If you changed the code there instead, upgrade the run.";
    return `${what} Just before, the recorded error of ${describeStep(steps, lost.id)} came back without its class. To catch it by \`instanceof\`, give that step the option \`{ errors: [${lost.className}] }\`.${edited}`;
  }
  return kind === "threw"
    ? `${what} Fix the code first, or use --continue if it is meant to throw.`
    : what;
}

/** What differs, with no advice. */
export function describeMismatch(steps: StepIndex, mismatch: Difference): string {
  const name = (id: string): string => describeStep(steps, id);
  const { step } = mismatch;
  const recorded = name(step.id);
  const ended = step.end !== undefined && (step.kind === "item" || step.error !== undefined);
  const place = ended && !isEffect(step) ? `the end of ${recorded}` : recorded;
  switch (mismatch.kind) {
    case "reworded":
      if (step.kind === "turn")
        return `The prompt of ${recorded} has changed:\n${difference(step.fingerprint ?? "", mismatch.asked)}`;
      if (step.kind === "call")
        return `The args of ${recorded} have changed since it returned its value.`;
      if (step.kind === "human" && step.text !== undefined && step.text !== mismatch.text)
        return `The text of ${recorded} has changed:\n${difference(step.text, mismatch.text ?? "")}`;
      return `The text or the options of ${recorded} have changed. It is now:\n+ ${excerpt(mismatch.text ?? "", 0, Infinity)}`;
    case "misfit":
      return `The record of ${recorded} cannot be reused: ${mismatch.problem}. To keep the finished work, make the code accept it. Going on with --continue redoes work: add --dry-run to see how much.`;
    case "added":
      return `The code asks for ${name(mismatch.asked)} at a point that the run has passed: the record has ${place} there.`;
    case "added-wait":
      return `The code waits at ${name(mismatch.asked)} without first reaching ${place}. An upgrade cannot add a wait at a point that the run has passed.`;
    case "busy":
      return `The code adds ${name(mismatch.asked)} at a point that the run has passed, but that agent has not finished ${recorded}.`;
    case "unconfirmed":
      return `The code adds ${name(mismatch.asked)} at a point that the run has passed, but it would have to wait until the assumption of ${recorded} is confirmed. Answer that question, and then upgrade.`;
    case "moved":
      return `The code asks for ${name(mismatch.asked)} without first reaching ${recorded}, which the record has before it.`;
    case "unreached":
      return `The code no longer reaches ${recorded}.`;
    case "mispaired":
      return `The code asks again for the old words of ${recorded}, which was kept as reworded. If you added a turn in front of it, the added turn got its answer. Put the code back and upgrade, or continue to have the old words asked again.`;
    case "replaced":
    case "reordered":
      return `The list of a wf.parallel has ${JSON.stringify(mismatch.asked)} where the record has ${recorded}. With the option \`key\`, a list may be reordered or grow.`;
    case "threw":
      return `The code threw ${JSON.stringify(messageOf(mismatch.error))} before it reached ${place}.`;
  }
}

export function wayOutOf(mismatch: Mismatch): WayOut {
  const { kind, step, lost } = mismatch;
  if (mismatch.kind === "threw" && mismatch.byAdded) return { how: "upgrade" };
  if (kind === "threw" || lost) return { how: "tick" };
  if (kind === "misfit" && step.kind === "stage") return { how: "continue", fromStage: step.name };
  if (kind === "misfit" && step.kind !== "turn" && step.kind !== "race")
    return { how: "continue", redo: true };
  const refused = ["misfit", "added-wait", "busy", "mispaired"].includes(kind);
  return { how: refused ? "continue" : "upgrade" };
}

/** A two-line diff of the texts, with a little context on each side. */
export function difference(recorded: string, asked: string): string {
  const shortest = Math.min(recorded.length, asked.length);
  let head = 0;
  while (head < shortest && recorded[head] === asked[head]) head++;
  let tail = 0;
  while (tail < shortest - head && recorded.at(-1 - tail) === asked.at(-1 - tail)) tail++;
  const line = (text: string): string =>
    excerpt(text, Math.max(0, head - CONTEXT), text.length - tail + CONTEXT);
  return `- ${line(recorded)}\n+ ${line(asked)}`;
}

function excerpt(text: string, from: number, to: number): string {
  const end = Math.min(to, from + LONGEST_DIFFERENCE, text.length);
  // Quoted, so that a change of white space shows, and the prompt's own line breaks stay on one
  // line.
  return `${from > 0 ? "…" : ""}${JSON.stringify(text.slice(from, end))}${end < text.length ? "…" : ""}`;
}
