import { AwfError, nameProblem, type RunEvent } from "@awf/core";
import { type Emitted, isWorkflow, type Workflow } from "@awf/workflow";
import type { AttemptParts } from "../attempt-parts.ts";
import { checkOptions, misuse } from "../misuse.ts";
import { hashOf, predatesRetry } from "../replay/replay.ts";
import { toJson } from "../schemas/to-json.ts";
import type { Scope } from "../scopes/scope.ts";
import { eventProblem } from "./declared.ts";

/** Records a checked event in another run, creating and waking that run as needed. */
export type EmitTo = (target: {
  readonly workflow: Workflow;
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

export async function emit(
  { ledger, replay, activity }: AttemptParts,
  { branch }: Scope,
  emitTo: EmitTo | undefined,
  ...[workflow, id, name, given, options = {}]: EmitCall
): Promise<Emitted> {
  checkOptions("wf.emit", options, ["eventId"]);
  if (!isWorkflow(workflow))
    throw misuse("wf.emit takes the other workflow first: import its default export.");
  const badId = nameProblem("a run id", id);
  if (badId) throw misuse(badId);
  const step = branch.nextStep("emit", `${workflow.meta.name}/${id}`);
  const recorded = replay.recall(branch, step);
  const data = toJson(given ?? {}, "An event's data", "allowed") ?? null;
  const digest = hashOf([name, data]);
  if (recorded) {
    const { digest: sent = digest, ...emitted } = recorded.value as unknown as Recorded;
    if (sent === digest || !predatesRetry(recorded, branch)) return emitted;
  }

  const from = ledger.state.ref;
  // A hook's steps are counted afresh in each attempt, and are never replayed.
  const since = step.startsWith("aside:") ? ledger.attempt : branch.floors.all;
  // The same on a later attempt, so a crash before the step is recorded sends a mere duplicate.
  const { eventId = `${from}/${step}@${since}${recorded ? `.${branch.retriedIn}` : ""}` } = options;
  return activity.during("turn", async () => {
    const problem = await eventProblem(workflow, name, data);
    if (problem) throw new AwfError("event", problem);
    if (!emitTo) throw misuse("This attempt cannot reach other runs.");
    const { outcome, why } = await emitTo({
      workflow,
      id,
      event: { id: eventId, name, data, from },
    });
    const value = why === undefined ? { outcome } : { outcome, why };
    await ledger.write({ type: "step-ended", step, value: { ...value, digest } });
    return value;
  });
}
