import { NO_USAGE } from "@awf/core";
import type { Outcome, RunOptions, Schema } from "@awf/workflow";
import { checkOptions, misuse } from "../misuse.ts";
import { readBack } from "../recorded-value.ts";
import { hashOf } from "../replay/replay.ts";
import { checkSchema, jsonSchemaOf } from "../schemas/schema.ts";
import type { Scope } from "../scopes/scope.ts";
import { deadlineOf } from "../scopes/timeout.ts";
import { type Finished, runOperation } from "./operation.ts";
import type { Seat } from "./seat.ts";
import type { TurnQueue } from "./turn-queue.ts";

export type RunCall = RunOptions & { readonly schema?: Schema };

/** `agent.run`. */
export async function run(
  seat: Seat,
  queue: TurnQueue,
  scope: Scope,
  options: RunCall,
): Promise<{ outcome: Outcome<unknown> }> {
  const { key: agent, ledger, replay } = seat;
  checkRun(agent, options);
  const { prompt, schema, timeout, label, nudge = true } = options;
  const hash = hashOf([prompt, schema && jsonSchemaOf(schema)]);
  const step = scope.branch.nextStep("turn", agent);
  const recorded = replay.recall(scope.branch, step, hash);
  if (recorded?.turn && recorded.end !== undefined && !recorded.withScope) {
    return { outcome: await outcomeOf(recorded.turn, schema) };
  }
  if (recorded ? recorded.withScope : scope.branch.cancelledAt !== undefined)
    await replay.unlessEndedAgain(scope);

  const words = typeof nudge === "object" ? nudge.prompt : nudge;
  const task = { prompt, schema, nudge: typeof words === "string" ? words : undefined };
  const resumes = recorded !== undefined && recorded.end === undefined;
  const finished = await queue.run<Finished>({
    scope,
    resumes,
    startBy: timeout instanceof Date && !resumes ? timeout.getTime() : undefined,
    dropped: (kind, reason) => ({ outcome: { kind, reason }, usage: NO_USAGE, toolCalls: [] }),
    async work() {
      if (!resumes)
        await ledger.write({
          type: "start-operation",
          agent,
          label,
          stage: scope.stage,
          task: { step, hash, prompt },
        });
      return runOperation(seat, { scope, task, nudges: nudge !== false, timeout });
    },
  });
  if (scope.end && scope.end.why !== "returned") throw scope.end;
  return { outcome: await outcomeOf(finished, schema) };
}

function checkRun(key: string, options: RunCall): void {
  checkOptions(`${key}.run`, options, ["prompt", "schema", "timeout", "label", "nudge"]);
  const { prompt, schema, timeout } = options;
  if (typeof prompt !== "string" || prompt.trim() === "") {
    throw misuse(`${key}.run needs a \`prompt\` that is not blank.`);
  }
  if (schema !== undefined) checkSchema(`The \`schema\` of ${key}.run`, schema);
  deadlineOf(timeout, 0);
}

async function outcomeOf(
  { outcome, ...spent }: Finished,
  schema?: Schema,
): Promise<Outcome<unknown>> {
  if (outcome.kind === "done") throw new Error("An operation with a task ended with no outcome.");
  if (outcome.kind !== "answered") return { ...outcome, answered: false, ...spent };
  const parsed = await readBack(outcome.value, schema);
  if (parsed.ok) return { kind: "answered", answered: true, value: parsed.value, ...spent };
  const reason = `its result no longer fits the schema: ${parsed.problems.join("; ")}`;
  return { kind: "unanswered", answered: false, reason, ...spent };
}
