import { type AwfError, messageOf, type StepError } from "@awf/core";
import type { Schema } from "@awf/workflow";
import type { AttemptParts } from "./attempt-parts.ts";
import { misuse } from "./misuse.ts";
import { readBack, readWorkArguments, recordable, type WorkArguments } from "./recorded-value.ts";
import type { Scope } from "./scopes/scope.ts";
import { OVER, sleepUntil } from "./scopes/signals.ts";

/** How long a step may take to finish once its scope has ended, so that its effect is recorded. */
const GRACE_MS = 5000;

export async function step(
  { clock, ledger, replay }: AttemptParts,
  outer: Scope,
  name: string,
  given: WorkArguments<{ readonly result?: Schema }>,
): Promise<unknown> {
  if (typeof name !== "string" || name === "") throw misuse("wf.step takes a name first.");
  const { options, fn } = readWorkArguments("wf.step", given, ["result"]);
  const what = `step "${name}"`;
  const { branch } = outer;
  const id = branch.nextStep("step", name);
  const recorded = replay.recall(branch, id);
  if (recorded) {
    branch.diverge(replay.journal.floorsWithin(`${id}/`));
    if (recorded.error) throw Object.assign(new Error(recorded.error.message), recorded.error);
    const back = await readBack(recorded.value, options.result);
    if (back.ok) return back.value;
    throw misuse(
      `The recorded value of ${what} no longer fits its schema (${back.problems.join("; ")}). Go on with --continue --redo.`,
    );
  }

  if (branch.cancelledAt !== undefined) await replay.unlessCancelledAgain(outer);

  // Its own branch, since a replay skips whatever `wf` calls it makes.
  const scope = outer.child({ name: what, effect: true, branch: branch.fork(`${id}/`) });
  const work = async (): Promise<unknown> => {
    let kept: Awaited<ReturnType<typeof recordable>>;
    try {
      kept = await recordable(what, await fn({ signal: outer.signal }), options.result);
    } catch (error) {
      if (!outer.end) await ledger.write({ type: "step-ended", step: id, error: describe(error) });
      throw error;
    }
    await ledger.write({ type: "step-ended", step: id, value: kept.json });
    return kept.value;
  };

  let finished: AbortController | undefined;
  try {
    return await scope.run(() => {
      finished = new AbortController();
      return work().finally(() => finished?.abort(OVER));
    });
  } catch (error) {
    if (finished) await sleepUntil(clock, clock.now() + GRACE_MS, finished.signal);
    throw error;
  } finally {
    branch.join(scope.branch);
  }
}

function describe(error: unknown): StepError {
  const { name, code } = (error ?? {}) as Partial<AwfError>;
  return {
    name: typeof name === "string" ? name : "Error",
    message: messageOf(error),
    code: typeof code === "string" ? code : undefined,
  };
}
