import { type Hold, type Json, type Launch, messageOf, statusOf, type Via } from "@awf/core";
import { isGivenUp, nestingProblem } from "@awf/core/internal";
import { poke } from "../liveness/probe.ts";
import { whereabouts } from "../moving/whereabouts.ts";
import { relocatedContinueStep } from "../next-steps/of-run.ts";
import { loadRun } from "../record/load-run.ts";
import { type RecordHandle, withRecord } from "../record/record.ts";
import { repairRun } from "../record/repair.ts";
import { type RunOptions, requireRun } from "../record/run-lookup.ts";
import { RefusalError, refusal } from "../refusal-error.ts";
import { startIfDue, wakeIfDue } from "../wake.ts";
import { recordedSchemaProblem } from "./event-schema.ts";

/** The options of `emit`. */
export interface EmitOptions extends RunOptions {
  /** The event's name, which the workflow must declare. */
  readonly event: string;
  /** JSON of up to 256 KiB that fits the event's schema. Default: `{}`. */
  readonly data?: unknown;
  /** Your own id for the event, which makes it safe to send twice: the second is a `duplicate`. */
  readonly eventId?: string;
  /** How the event came, which is recorded if it answers a request. Default: `command`. */
  readonly via?: Via;
}

/** The result of `emit`. */
export interface EmitResult {
  /** The run's name, `{workflow}/{id}`. */
  readonly ref: string;
  /** False if the event was refused, or if it was accepted but the run could not be woken. */
  readonly ok: boolean;
  /**
   * What became of the event.
   *
   * - `accepted`: it is on disk. Do not send it again, even if `ok` is false.
   * - `duplicate`: the run already has an event with this `eventId`.
   * - `refused`: the run is over.
   */
  readonly outcome: "accepted" | "duplicate" | "refused";
  /** The reason, if `ok` is false. */
  readonly why?: string;
  /** Present if the run is held. The event is kept until the run goes on. */
  readonly held?: Hold;
}

/** Extra options for a sender that has loaded the workflow's code. */
export interface Sender {
  /** Default: `command`. */
  readonly from?: string;
  /** Says why the data does not fit. Replaces the check against the recorded JSON Schema. */
  problem?(launch: Launch, ref: string): Promise<string | undefined>;
  /** Creates the run if there is none. `run` is then a whole ref, in a record that exists. */
  readonly launch?: Launch;
  /** Skips the wait to see whether the run is held, which `wf.emit` has no use for. */
  readonly hurried?: boolean;
}

/** As `emit`, for a sender that has the workflow's code. */
export function emitAs(sender: Sender, options: EmitOptions): Promise<EmitResult> {
  return withRecord(options, (record) => sendEvent(record, sender, options));
}

export async function sendEvent(
  record: RecordHandle,
  sender: Sender,
  options: EmitOptions,
): Promise<EmitResult> {
  const { event: name, eventId: id = crypto.randomUUID(), via } = options;
  if (typeof name !== "string") throw refusal("usage", "`event` must be the event's name.");
  if (typeof id !== "string" || id === "")
    throw refusal("usage", "`eventId` must be a string that is not empty.");
  const data = asJson(options.data);
  const { from = "command", problem = (launch) => recordedSchemaProblem(launch, name, data) } =
    sender;

  const { store, ref } = await destination(record, options.run, sender.launch !== undefined);
  const run = await loadRun(store, ref);
  const launch = run.state.start?.launch ?? sender.launch;
  const found = { ref, runRoot: record.name, checkout: record.checkout };
  const misfit = launch && (await problem(whereabouts(launch, found).launch, ref));
  if (misfit) throw refusal("event", misfit);

  const event = { id, name, data, from };
  const decision = await run.submit({ type: "emit", event, launch: sender.launch, via });
  const { state, refusal: refused } = decision;
  if (refused?.code === "ended") return { ref, ok: false, outcome: "refused", why: refused.error };
  if (refused && refused.code !== "duplicate") throw new RefusalError(refused);

  if (!state.ending) await poke(state.start?.process);
  // Also after a duplicate, whose first sender may have died before it woke the run.
  const waking = await (sender.hurried ? startIfDue : wakeIfDue)(record, store, state);
  const held = waking.held ? { held: waking.held } : {};
  if (refused) return { ref, ok: true, outcome: "duplicate", ...held };
  if (!state.ending || waking.outcome === "woken")
    return { ref, ok: true, outcome: "accepted", ...held };
  const standing = isGivenUp(state) ? "given up" : statusOf(state);
  const why =
    waking.outcome === "failed"
      ? `${ref} could not be woken: ${waking.why}`
      : `${ref} has ended (${standing}), and goes on only with \`${relocatedContinueStep(record, state).command}\`.`;
  return { ref, ok: false, outcome: "accepted", why, ...held };
}

async function destination(record: RecordHandle, run: string, creates: boolean) {
  const own = creates ? await record.open() : undefined;
  if (own && (await loadRun(own, run)).state.position === 0) return { store: own, ref: run };
  const { store, summary } = await requireRun(record, run);
  await repairRun(store, summary);
  return { store, ref: summary.ref };
}

/** The data as the record would hold it, so that the check sees the same value as the run. */
function asJson(data: unknown = {}): Json {
  const deep = nestingProblem("The event's data", data);
  if (deep) throw refusal("event", deep);
  try {
    return JSON.parse(JSON.stringify(data));
  } catch (error) {
    throw refusal("event", `The data is not JSON: ${messageOf(error)}`);
  }
}
