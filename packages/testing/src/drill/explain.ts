import { basename } from "node:path";
import { messageOf, type SourceLine } from "@awf/core";
import { describeStep, LOOP, parseStepId } from "@awf/core/internal";
import { type Difference, describeEnd, endOf, lineOfError } from "./differences.ts";
import type { Found } from "./findings.ts";
import { NotCovered } from "./guarded-workspace.ts";
import type { Pass } from "./pass.ts";
import { openAssumptionsIn } from "./pass-record.ts";
import type { Read } from "./simulated-globals.ts";

// Turns what a pass showed into a finding: a message, advice, and the line to blame.

const MOST_READS = 3;

/**
 * Pass `reads` if the difference disappears when the clock and the random numbers do not change.
 */
export function faultOf(difference: Difference, pass: Pass, reads: readonly Read[]): Found {
  const { kind, message, held, part } = difference;
  const lines = difference.lines.filter((line) => line !== undefined);
  const lastStep = pass.disturbedAt ?? pass.log.checked.at(-1)?.id;
  const at = lines[0] ?? reads[0]?.at ?? pass.log.lineOf(lastStep);
  const marks = part === undefined ? lines.map(markOf) : [`${kind} ${part}`];
  return {
    kind,
    message,
    held,
    at,
    advice: adviceFor(pass, reads),
    marks: marks.length > 0 ? marks : [kind],
  };
}

function adviceFor({ log }: Pass, reads: readonly Read[]): string {
  if (reads.length > 0) {
    const named = reads.slice(0, MOST_READS);
    const ways = named.map(({ what }) =>
      what === "Math.random()"
        ? 'Draw it in a step, as in `await wf.step("pick", () => Math.random())`.'
        : "Take the time from `wf.now()`, which a replay repeats.",
    );
    const places = named.map(({ what, at }) => `\`${what}\` at ${basename(at.file)}:${at.line}`);
    return [`Each attempt gets another value from ${places.join(" and ")}.`, ...new Set(ways)].join(
      " ",
    );
  }
  const changing = "Read whatever may change, such as a file or a random id, inside a `wf.step`.";
  return log.calls.some(({ id }) => id === LOOP)
    ? `A wake skips the loop's finished passes, so a variable that they changed starts over. Keep it in \`wf.state\`, as in \`const count = wf.state("count", 0)\`. ${changing}`
    : `A replay skips each finished step, stage, child and tool call, so a variable that one of them set starts over. Return the value from it instead. ${changing}`;
}

/** Why the scripts could not take `pass` to its end. */
export function gapIn({ fault, log, isFirst }: Pass): Found {
  if (fault instanceof NotCovered) {
    const orReal =
      " Or run it for real, with --real-steps, or in a test with `realSteps` and `cwd`.";
    const advice = `Add \`${fault.script}\` to the scripts.${isFirst ? orReal : ""}`;
    const at = log.lineOf(fault.step);
    const marks = [at ? `not covered ${markOf(at)}` : fault.message];
    return { kind: "not-covered", message: fault.message, advice, at, marks };
  }
  const message = messageOf(fault);
  const advice = "Add to the scripts, or fix them, so that they take this pass to its end.";
  return {
    kind: "not-covered",
    message,
    advice,
    at: log.lineOf(log.checked.at(-1)?.id),
    marks: [message],
  };
}

export function failureOf(first: Pass, why: string): Found {
  const advice =
    "The other passes need a first one that works. Fix the workflow, or its scripts and args.";
  const message = `The first pass ${why}`;
  return { kind: "failed", message, advice, at: lineOfError(first.thrown), marks: [] };
}

/** One for each place at which the run is left waiting. */
export function endlessWaitsIn(pass: Pass): Found[] {
  const { ranOutOfTimers, log, record } = pass;
  return pass.waitingIn.map((id) => {
    const at = log.lineOf(id);
    const assumed = openAssumptionsIn(record.entries).find(({ step }) => step === id);
    const where = assumed
      ? `for ${assumed.participant} to confirm ${assumed.agent}'s assumption`
      : `in ${describeStep(record.steps, id)}`;
    return {
      kind: "endless-wait",
      message: ranOutOfTimers
        ? `The run still waits ${where} after the drill's last timer.`
        : `Nothing ends the wait ${where}.`,
      advice: `If the run should give up in time, ${wayToEnd(pass, id)}.`,
      at,
      marks: [`wait ${at && markOf(at)}`],
    };
  });
}

function wayToEnd({ record }: Pass, id: string): string {
  const { kind, name } = parseStepId(id);
  switch (kind) {
    case "turn":
      // A turn's own timeout stands still while it waits for a reply.
      return record.entries.some((it) => it.type === "message" && it.from === name && it.asks)
        ? 'give the route that it asks on a `timeout`, as in `wf.messages.allow({ …, timeout: "1d" })`'
        : 'give the turn a `timeout`, as in `agent.run({ …, timeout: "1h" })`';
    case "human":
      return "ask inside a stage that has a `timeout`";
    default:
      return 'set a timer before the wait, as in `wf.timer("deadline", "7d")`, and race it';
  }
}

export function limitNote(pass: Pass): Found {
  const at = pass.log.lineOf(pass.disturbedAt);
  const waited = pass.record.entries.some(({ type }) => type === "limit-awaited");
  return {
    kind: "limit",
    message: `A usage limit here ends the run as ${describeEnd(endOf(pass))}`,
    advice: waited
      ? "The agent waits for the limit to reset, which takes longer than the run allows. Allow more time, or give the agent a list of runtimes."
      : 'Open the agent with `onLimit: "wait"`, or give it a list of runtimes. A run with --detach waits anyway.',
    at,
    marks: [`limit ${at && markOf(at)}`],
  };
}

export function unansweredNote(pass: Pass): Found {
  const asked = pass.log.checked.findLast(({ kind }) => kind === "human" || kind === "turn");
  const at = lineOfError(pass.thrown) ?? pass.log.lineOf(asked?.id);
  return {
    kind: "unanswered",
    message: `With no answer, the run ends as ${describeEnd(endOf(pass))}`,
    advice:
      "If the run should go on, handle the missing answer. `wf.agents.human` gives null with `suppress: true`.",
    at,
    marks: [`unanswered ${at && markOf(at)}`],
  };
}

function markOf({ file, line }: SourceLine): string {
  return `${file}:${line}`;
}
