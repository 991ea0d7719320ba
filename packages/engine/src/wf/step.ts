import { type Clock, messageOf } from "@awf/core";
import type { AnySchema, StepOptions, Work } from "@awf/workflow";
import { readUndoable } from "../assumptions/undoable.ts";
import type { Restart } from "../attempt/restart.ts";
import type { AttemptWriter } from "../attempt/writer.ts";
import type { StepHost } from "../hosting/step-host.ts";
import type { Replay } from "../replay/replay.ts";
import { misuse } from "../schemas/misuse.ts";
import type { Activity } from "../scopes/activity.ts";
import type { CallSite } from "../scopes/call-site.ts";
import type { Scope } from "../scopes/scope.ts";
import { isScopeEnd } from "../scopes/scope-end.ts";
import { OVER, sleepUntil } from "../scopes/signals.ts";
import type { Checkpoints } from "../workspace/checkpoints.ts";
import {
  readWorkArguments,
  recordable,
  restoreValue,
  type WorkArguments,
  workContext,
} from "./recorded-value.ts";

/** How long a step may take to finish once its scope has ended, so that its effect is recorded. */
const GRACE_MS = 5000;

type Options = StepOptions & { readonly result?: AnySchema };

const OPTIONS: Record<keyof Options, true> = { result: true, errors: true, undoable: true };

export type StepCall = WorkArguments<Options>;

/** Wraps the function of the step `id`, each time that the step is not replayed. */
export type AroundStep = (id: string, work: () => unknown) => Promise<unknown>;

export interface StepDeps {
  readonly clock: Clock;
  readonly writer: AttemptWriter;
  readonly replay: Replay;
  readonly activity: Activity;
  readonly restart: Pick<Restart, "orUndone">;
  /** Ends the attempt `failed`. */
  fail(error: unknown): void;
  readonly aroundStep?: AroundStep;
  readonly stepHost?: StepHost;
  /** The qualified key of the child workflow that the step belongs to. */
  readonly child?: string;
  readonly checkpoints: Pick<Checkpoints, "aroundStep">;
}

export async function step(
  deps: StepDeps,
  outer: Scope,
  site: CallSite,
  name: string,
  given: StepCall,
): Promise<unknown> {
  if (typeof name !== "string" || name === "") throw misuse("wf.step takes a name first.");
  const { options, fn } = readWorkArguments("wf.step", given, OPTIONS);
  const { result: schema, errors = [] } = options;
  if (!Array.isArray(errors) || !errors.every((kind) => kind?.prototype instanceof Error)) {
    throw misuse(
      "The `errors` of wf.step is a list of classes that extend Error, as in [NotFound].",
    );
  }
  const undoable = readUndoable("wf.step", options.undoable) ?? outer.undoable;
  const what = `step "${name}"`;
  return deps.replay.durable(
    outer,
    { kind: "step", name, reach: { kind: undoable ? "undoable" : "lasting" } },
    {
      errors,
      restore: ({ value }) => restoreValue(value, schema),
      refuse(misfit) {
        throw misuse(`The ${what} cannot be reused: ${misfit}. Go on with --continue --redo.`);
      },
      work: (id) => run(deps, outer, { id, name, what, site, schema, fn, undoable }),
    },
  );
}

interface NewStep {
  readonly id: string;
  readonly name: string;
  readonly what: string;
  readonly site: CallSite;
  readonly schema: AnySchema | undefined;
  readonly fn: Work<unknown>;
  readonly undoable: boolean;
}

async function run(
  { clock, writer, activity, restart, fail, aroundStep, stepHost, child, checkpoints }: StepDeps,
  outer: Scope,
  { id, name, what, site, schema, fn, undoable }: NewStep,
): Promise<unknown> {
  // A step has its own branch, because a replay skips any `wf` calls inside it.
  const branch = outer.branch.fork(`${id}/`, { effect: true });
  const scope = outer.child({ name: what, effect: true, branch, undoable });
  const forgotten = (): boolean => outer.end?.why === "returned" && !site.awaited;
  let isGivenUp = false;
  const work = async (): Promise<unknown> => {
    try {
      const call = (): unknown => {
        // The scope may have ended while `aroundStep` was preparing.
        if (outer.end && outer.end.why !== "returned") throw outer.end;
        const context = workContext(() => restart.orUndone(outer.signal, id));
        const real = (): unknown => fn(context);
        return stepHost ? stepHost.run({ id, name, child, signal: context.signal, real }) : real();
      };
      const value = await checkpoints.aroundStep(id, () => aroundStep?.(id, call) ?? call());
      const kept = await recordable(what, value, schema);
      // By now the id may belong to the step that replaces this one.
      if (isGivenUp && outer.isRewound) throw outer.end;
      await writer.submitOrThrow({
        type: "step-ended",
        step: id,
        value: kept.json,
        ...(undoable && { undoable }),
      });
      return kept.value;
    } catch (error) {
      if (forgotten() && !isScopeEnd(error)) {
        const message = `The ${what} has no \`await\` (${site.line}), and threw after the code had returned: ${messageOf(error)}`;
        fail(site.claim(misuse(message)));
      }
      throw error;
    }
  };

  let working: Promise<unknown> | undefined;
  try {
    return await scope.run(() => {
      working = work();
      return working;
    });
  } catch (error) {
    const finished = new AbortController();
    const { signal } = finished;
    const finish = (): void => finished.abort(OVER);
    working?.then(finish, finish);
    if (working)
      await activity.during("effect", () => sleepUntil(clock, clock.now() + GRACE_MS, signal));
    isGivenUp = true;
    if (forgotten() && !signal.aborted) {
      const message = `The ${what} has no \`await\` (${site.line}), and had not finished when the code returned.`;
      writer.submitInBackground({ type: "log", message });
    }
    throw error;
  }
}
