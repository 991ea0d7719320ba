import { resolve } from "node:path";
import { NO_USAGE, type PassedCheck } from "@awf/core";
import type { StepOf } from "@awf/core/internal";
import type { AnySchema, Outcome, RunOptions } from "@awf/workflow";
import type { AttemptWriter } from "../attempt/writer.ts";
import { withFiles } from "../prompts/files.ts";
import { withNotes } from "../prompts/notes.ts";
import { hashOf } from "../replay/hash.ts";
import type { Replay } from "../replay/replay.ts";
import { checkJsonCanFit } from "../schemas/beyond-json.ts";
import { checkOptions, misuse } from "../schemas/misuse.ts";
import { checkSchema, jsonSchemaOf } from "../schemas/schema.ts";
import type { Activity } from "../scopes/activity.ts";
import type { Scope } from "../scopes/scope.ts";
import { deadlineOf } from "../scopes/timeout.ts";
import { readBack, restoreValue } from "../wf/recorded-value.ts";
import { readCheck } from "../workspace/read-check.ts";
import { checkFileList, checkFiles } from "./file-checks.ts";
import type { LiveAgent } from "./live-agent.ts";
import type { Finished } from "./live-operation.ts";
import type { Operations } from "./operation.ts";
import type { Requirement, ResultChecks } from "./result-checks.ts";
import type { BegunTurn, Ran } from "./started-turn.ts";
import type { TurnQueue } from "./turn-queue.ts";

export type RunCall = RunOptions & { readonly schema?: AnySchema };

export interface TurnCall {
  readonly scope: Scope;
  readonly options: RunCall;
  /** The agent's method that the workflow called. */
  readonly how: "run" | "start";
  /** Aborts, with the reason as text, when the code cancels the turn. */
  readonly cancelled?: AbortSignal;
}

interface RunDeps {
  readonly writer: AttemptWriter;
  readonly replay: Replay;
  readonly activity: Activity;
  readonly operations: Operations;
  readonly resultChecks: Pick<ResultChecks, "termsFor" | "adoptEdits">;
  readonly cwd: string;
}

const OPTIONS = [
  "prompt",
  "files",
  "schema",
  "timeout",
  "label",
  "nudge",
  "check",
  "mustChange",
] as const;

const STAND_IN: Ran = {
  outcome: { kind: "answered", answered: true, value: "", usage: NO_USAGE, toolCalls: [] },
};

/** Begins `agent.run` or `agent.start`. Throws synchronously if an option is invalid. */
export function beginTurn(
  deps: RunDeps,
  live: LiveAgent,
  queue: TurnQueue,
  call: TurnCall,
): BegunTurn {
  const { scope, options } = call;
  checkRun(live.key, call);
  const id = scope.branch.nextStep("turn", live.key);
  const { prompt, schema, files = [] } = options;
  const ended = deps.replay.durable<"turn", Ran>(
    scope,
    {
      kind: "turn",
      id,
      name: live.key,
      fingerprint: withFiles(prompt, files),
      reach: { kind: "turn", folder: live.cwd },
    },
    {
      standIn: STAND_IN,
      async restore({
        outcome = { kind: "done" as const },
        usage = NO_USAGE,
        toolCalls = [],
        runtime,
      }) {
        const spent = structuredClone({ usage, toolCalls, ...(runtime && { runtime }) });
        if (outcome.kind !== "answered")
          return { value: { outcome: await outcomeOf({ outcome, ...spent }) } };
        const restored = await restoreValue(outcome.value, schema);
        if ("misfit" in restored) return restored;
        return { value: { outcome: { ...answered(outcome), ...restored, ...spent } } };
      },
      async work(step, unfinished) {
        if (!unfinished && !call.cancelled?.aborted) queue.checkOpen();
        if (schema) checkJsonCanFit(`The \`schema\` of ${live.key}.${call.how}`, schema);
        const finished = await takeTurn(deps, live, queue, call, step, unfinished);
        if (scope.end && scope.end.why !== "returned") throw scope.end;
        return { outcome: await outcomeOf(finished, schema) };
      },
    },
  );
  return { step: id, ended };
}

async function takeTurn(
  { writer, replay, activity, operations, resultChecks, cwd }: RunDeps,
  live: LiveAgent,
  queue: TurnQueue,
  call: TurnCall,
  step: string,
  unfinished: StepOf<"turn"> | undefined,
): Promise<Finished> {
  const { scope, options, cancelled } = call;
  const { prompt: given, files = [], schema, timeout, label, nudge = true } = options;
  const prompt = withFiles(given, files);
  const required = requirementOf(live.key, call);
  const resumes = unfinished !== undefined;
  let started = false;
  const finished = await queue.run<Finished>({
    scope,
    resumes,
    // An operation that an earlier attempt left open must be resumed, even if only to be ended.
    cancelled: resumes ? undefined : cancelled,
    startBy: timeout instanceof Date && !resumes ? timeout.getTime() : undefined,
    dropped,
    async work() {
      started = true;
      const notes = resumes
        ? unfinished.notes
        : { note: noteFor(scope), overruled: replay.totals.earlierWork.overrulingOf(step) };
      const absolute = [...new Set(files.map((file) => resolve(cwd, file)))];
      // Checked only now, because an earlier task in the queue may create the files.
      if (!resumes) checkFiles(live.key, absolute);
      const attaching = absolute.length > 0 && live.driver.attach?.(absolute);
      const { paths, images } = attaching
        ? await activity.during("work", () => attaching)
        : { paths: absolute, images: [] };
      if (resumes) await resultChecks.adoptEdits(live, required);
      else {
        const hash = hashOf([prompt, schema && jsonSchemaOf(schema)]);
        const { from, unchecked } = replay.totals.earlierWork.of({ step, hash });
        const check = await resultChecks.termsFor(live, required, from);
        const stop = [live.closed, cancelled].find((signal) => signal?.aborted);
        if (stop) {
          started = false;
          return dropped("cancelled", String(stop.reason));
        }
        await writer.submitOrThrow({
          type: "start-operation",
          agent: live.key,
          label,
          stage: scope.stage,
          task: { step, hash, prompt, ...notes, check, unchecked },
        });
      }
      const words = typeof nudge === "object" ? nudge.prompt : nudge;
      const task = {
        prompt: withNotes(withFiles(given, paths), notes),
        schema,
        nudge: typeof words === "string" ? words : undefined,
      };
      const nudges = nudge !== false;
      return operations.run(live, { scope, task, images, nudges, timeout, required, cancelled });
    },
  });
  // A turn that was dropped from the queue has no operation, but its outcome must be recorded.
  if (!started && !scope.end)
    await writer.submitOrThrow({ type: "step-ended", step, value: finished.outcome, hash: prompt });
  return finished;
}

function dropped(kind: "cancelled" | "timed-out", reason: string): Finished {
  return { outcome: { kind, reason }, usage: NO_USAGE, toolCalls: [] };
}

/** The operator's `--message`, if this is the first turn of an item or a call that `awf retry` redoes. */
function noteFor({ branch }: Scope): string | undefined {
  return branch.chain.flatMap(({ owner }) => (owner && "note" in owner && owner.note) || []).at(0);
}

function checkRun(key: string, call: TurnCall): void {
  const { options, how } = call;
  checkOptions(`${key}.${how}`, options, OPTIONS);
  const { prompt, schema, timeout } = options;
  if (typeof prompt !== "string" || prompt.trim() === "") {
    throw misuse(`${key}.${how} needs a \`prompt\` that is not blank.`);
  }
  checkFileList(key, options.files ?? []);
  if (schema !== undefined) checkSchema(`The \`schema\` of ${key}.${how}`, schema);
  deadlineOf(timeout, 0);
  requirementOf(key, call);
}

function requirementOf(key: string, { options, how }: TurnCall): Requirement {
  const { check, mustChange = false } = options;
  if (typeof mustChange !== "boolean")
    throw misuse(`The \`mustChange\` of ${key}.${how} is true or false.`);
  if (check === undefined) return { mustChange };
  return { check: readCheck(check, `The \`check\` of ${key}.${how}`), mustChange };
}

function answered({ check }: { readonly check?: PassedCheck }) {
  return { kind: "answered", answered: true, ...(check && { check: { ...check } }) } as const;
}

async function outcomeOf(
  { outcome, ...spent }: Finished,
  schema?: AnySchema,
): Promise<Outcome<unknown>> {
  if (outcome.kind === "done") throw new Error("An operation with a task ended with no outcome.");
  if (outcome.kind !== "answered") return { ...outcome, answered: false, ...spent };
  const parsed = await readBack(outcome.value, schema);
  if (parsed.ok) return { ...answered(outcome), value: parsed.value, ...spent };
  const reason = `its result no longer fits the schema: ${parsed.problems.join("; ")}`;
  return { kind: "unanswered", answered: false, reason, ...spent };
}
