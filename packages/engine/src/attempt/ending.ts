import { type Clock, type Ending, type LaterAttempt, messageOf, type Usage } from "@awf/core";
import { holdOf, isSuspension } from "@awf/core/internal";
import type { Replay } from "../replay/replay.ts";
import type { AttemptSetup } from "./setup.ts";
import type { AttemptWriter } from "./writer.ts";

export interface AttemptResult {
  readonly ending: Ending;
  /** What was thrown, if that is why the attempt failed. */
  readonly error?: unknown;
  /** The usage of the whole run. */
  readonly usage: Usage;
  /** The attempt did nothing new, and ended as the last attempt did. */
  readonly repeated?: true;
  /** The attempt stopped at this stage, whose record cannot be reused. */
  readonly fromStage?: string;
  /** Only with `followsRestarts`: start this attempt now. Its start records this one's ending. */
  readonly next?: LaterAttempt;
}

/** Why an attempt is ending, before that is recorded. */
export type Conclusion = Pick<AttemptResult, "ending" | "error" | "fromStage">;

interface EndingDeps {
  readonly writer: AttemptWriter;
  readonly replay: Pick<Replay, "blame">;
}

const RESTARTING = "waiting for a new attempt, which rewinds";

/** The conclusion of an attempt that ends so that the next one can rewind. */
export function restarting(clock: Clock): Conclusion {
  return { ending: { outcome: "parked", reason: RESTARTING, wakeAt: clock.now() } };
}

/**
 * Records how a stopped attempt ended, and returns its result. A completed attempt has no
 * `conclusion`, because its ending is already in the record.
 */
export async function finishAttempt(
  setup: AttemptSetup,
  deps: EndingDeps,
  conclusion: Conclusion | undefined,
): Promise<AttemptResult> {
  const { writer } = deps;
  let result = conclusion;
  const own = (): Ending | undefined => setup.history.endingOf(writer.attempt);
  try {
    const restarts = result?.ending.outcome === "parked" && result.ending.reason === RESTARTING;
    if (result && !own() && (restarts || !(await recordEnding(setup, deps, result)))) {
      result = restarting(setup.clock);
      const restart = { ending: result.ending, continued: setup.continued };
      const next = { how: "wake", after: writer.attempt, restart } as const;
      if (setup.followsRestarts) return { ...result, next, usage: writer.state.usage };
      await recordEnding(setup, deps, result);
    }
  } catch (error) {
    result = { ending: { outcome: "failed", reason: messageOf(error) }, error };
  }
  await setup.snapshots.settled;
  const ending = own() ?? result?.ending;
  if (!ending) throw new Error("The attempt ended with no ending.");
  const before = setup.history.endingOf(writer.attempt - 1);
  const same = JSON.stringify(before) === JSON.stringify(ending);
  const repeated = (same && !isSuspension(ending) && !setup.steps.didWork) || undefined;
  return { ...result, ending, repeated, usage: writer.state.usage };
}

/**
 * Returns false if the ending is refused, because it is a failure and a retry has been requested.
 */
async function recordEnding(
  { files, sourceOf }: AttemptSetup,
  { writer, replay }: EndingDeps,
  { ending, error }: Conclusion,
): Promise<boolean> {
  const endedBadly = ending.outcome !== "completed" && !isSuspension(ending);
  const thrownAt = endedBadly ? sourceOf?.(error) : undefined;
  const { refusal } = await writer.submit({
    type: "end-attempt",
    ending,
    blamed: endedBadly ? replay.blame.for(error, ending.reason) : undefined,
    thrownAt: thrownAt?.length ? thrownAt : undefined,
    files: holdOf({ ending }) ? files?.() : undefined,
  });
  return refusal === undefined;
}
