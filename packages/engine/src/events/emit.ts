import { AwfError, type RunEvent } from "@awf/core";
import { nameProblem } from "@awf/core/internal";
import { type AnyWorkflow, type Emitted, isWorkflow } from "@awf/workflow";
import { LASTING } from "../assumptions/gate.ts";
import type { AttemptWriter } from "../attempt/writer.ts";
import { hashOf } from "../replay/hash.ts";
import type { Replay } from "../replay/replay.ts";
import { checkOptions, misuse } from "../schemas/misuse.ts";
import { toJson } from "../schemas/to-json.ts";
import type { Activity } from "../scopes/activity.ts";
import type { Scope } from "../scopes/scope.ts";
import { eventProblem } from "./declared.ts";

/** Records a checked event in another run, creating and waking that run as needed. */
export type EmitTo = (target: {
  readonly workflow: AnyWorkflow;
  readonly id: string;
  readonly event: Omit<RunEvent, "at">;
}) => Promise<Emitted>;

export type EmitCall = [
  workflow: unknown,
  id: string,
  name: string,
  data: unknown,
  options?: { readonly eventId?: string },
];

type Recorded = Emitted & { readonly digest?: string };

interface EmitDeps {
  readonly writer: AttemptWriter;
  readonly replay: Replay;
  readonly activity: Activity;
  readonly emitTo?: EmitTo;
}

export async function emit(
  { writer, replay, activity, emitTo }: EmitDeps,
  scope: Scope,
  ...[workflow, id, name, given, options = {}]: EmitCall
): Promise<Emitted> {
  checkOptions("wf.emit", options, ["eventId"]);
  if (!isWorkflow(workflow))
    throw misuse("wf.emit takes the other workflow first: import its default export.");
  const badId = nameProblem("a run id", id);
  if (badId) throw misuse(badId);
  const data = toJson(given ?? {}, "An event's data", "allowed") ?? null;
  const digest = hashOf([name, data]);

  const send = async (step: string): Promise<Emitted> => {
    const from = writer.state.ref;
    // A hook's steps are counted afresh in each attempt, and are never replayed.
    const since = step.startsWith("aside:") ? writer.attempt : replay.totals.generationOf(step);
    // The same in every attempt, so that an event which is sent again after a crash is ignored as a
    // duplicate.
    const { eventId = `${from}/${step}@${since}` } = options;
    const problem = await eventProblem(workflow, name, data);
    if (problem) throw new AwfError("event", problem);
    if (!emitTo) throw misuse("This attempt cannot reach other runs.");
    const event = { id: eventId, name, data, from };
    const { outcome, why } = await emitTo({ workflow, id, event });
    const value = why === undefined ? { outcome } : { outcome, why };
    await writer.submitOrThrow({ type: "step-ended", step, value: { ...value, digest } });
    return value;
  };
  return replay.durable(
    scope,
    { kind: "emit", name: `${workflow.meta.name}/${id}`, fingerprint: digest, reach: LASTING },
    {
      standIn: { outcome: "accepted" },
      restore({ value }) {
        const { digest: _digest, ...emitted } = value as unknown as Recorded;
        return { value: emitted };
      },
      work: (step) => activity.during("turn", () => send(step)),
    },
  );
}
