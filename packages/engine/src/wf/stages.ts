import { type Clock, messageOf } from "@awf/core";
import { messagesSettled, nameProblem, type StepOf, stageStep } from "@awf/core/internal";
import type { Schema, StageOptions, Work } from "@awf/workflow";
import type { AttemptWriter } from "../attempt/writer.ts";
import type { Restored } from "../replay/call.ts";
import type { Replay } from "../replay/replay.ts";
import { describeError } from "../replay/thrown.ts";
import { misuse } from "../schemas/misuse.ts";
import type { Scope } from "../scopes/scope.ts";
import { deadlineFor } from "./deadline.ts";
import {
  readWorkArguments,
  recordable,
  restoreValue,
  type WorkArguments,
} from "./recorded-value.ts";

type Options = StageOptions<unknown> & { readonly result?: Schema };

interface StagesDeps {
  readonly clock: Clock;
  readonly writer: AttemptWriter;
  readonly replay: Replay;
  readonly runScope: Scope;
}

/** The stages of one attempt: one at a time, each name once. */
export class Stages {
  readonly #deps: StagesDeps;
  readonly #stopAt: (stage: string, why: string) => never;
  readonly #entered = new Set<string>();
  readonly #tried = new Set<string>();
  /** Of the stage under way. */
  scope: Scope | undefined;
  #failure: { readonly stage: string; readonly error: unknown } | undefined;

  /** `stopAt` ends the attempt at a stage whose record cannot be reused. */
  constructor(deps: StagesDeps, stopAt: (stage: string, why: string) => never) {
    this.#stopAt = stopAt;
    this.#deps = deps;
  }

  /** The stage to name when the attempt ends now, because of `error` if there is one. */
  blame(error?: unknown): string | undefined {
    return this.scope?.stage ?? (this.#failure?.error === error ? this.#failure?.stage : undefined);
  }

  async run(outer: Scope, stage: string, given: WorkArguments<Options>): Promise<unknown> {
    const { replay } = this.#deps;
    const { options, fn } = readWorkArguments("wf.stage", given, ["result", "summary", "timeout"]);
    this.#enter(stage);
    return replay.durable(
      outer,
      { kind: "stage", name: stage, id: stageStep(stage) },
      {
        restore: (recorded) => this.#reuse(stage, recorded, options.result),
        refuse: (misfit) => this.#stopAt(stage, misfit),
        work: (id, recorded) => {
          this.#checkAlone(stage);
          const around = outer.branch;
          const owner = recorded?.branch === around.path ? recorded : undefined;
          const branch = around.fork(around.path + id, { owner });
          // Its steps would be replayed, failure and all.
          if (this.#tried.has(branch.path))
            throw misuse(`Stage ${stage} has already failed. To try it again, number the name.`);
          this.#tried.add(branch.path);
          const deadline = deadlineFor(this.#deps, branch, options.timeout)(owner);
          this.scope = outer.child({ name: `stage ${stage}`, deadline, stage, branch });
          return this.#work(this.scope, stage, options, fn).finally(() =>
            replay.branches.close(id),
          );
        },
      },
    );
  }

  async #reuse(
    stage: string,
    recorded: StepOf<"stage">,
    schema: Schema | undefined,
  ): Promise<Restored<unknown>> {
    const { writer } = this.#deps;
    const { version } = writer.state.start?.launch ?? {};
    if (majorOf(recorded.version) !== majorOf(version)) {
      return {
        misfit: `it was recorded by version ${recorded.version ?? "(none)"} of the workflow, and this is ${version ?? "(none)"}`,
      };
    }
    const restored = await restoreValue(recorded.value, schema);
    if ("misfit" in restored) return restored;
    if (!writer.state.woken && recorded.attempt < writer.attempt) {
      writer.submitInBackground({
        type: "log",
        message: `stage ${stage} is reused from attempt ${recorded.attempt}`,
      });
    }
    return restored;
  }

  async #work(
    scope: Scope,
    stage: string,
    options: Partial<Options>,
    fn: Work<unknown>,
  ): Promise<unknown> {
    const { writer, replay } = this.#deps;
    const name = `stage ${stage}`;
    const id = stageStep(stage);
    try {
      await writer.submitOrThrow({
        type: "stage-started",
        stage,
        within: scope.branch.parent?.path,
      });
      return await scope.run(async () => {
        const work = scope.child({ name });
        const returned = await scope.call(() =>
          work.run(() => replay.branches.run(work, () => fn({ signal: work.signal }))),
        );
        const { json, value } = await recordable(name, returned, options.result);
        const summary =
          typeof options.summary === "function" ? options.summary(value) : options.summary;
        const end = {
          type: "end-stage",
          stage,
          result: { ok: true, value: json, summary },
        } as const;
        await scope.call(() => replay.beforeWork(scope, { id, kind: "stage" }));
        await scope.call(() => writer.submitWhen(messagesSettled, end, scope.signal));
        return value;
      });
    } catch (error) {
      this.#failure = { stage, error };
      // An attempt that is ending names its stage, and settles the routes, by itself.
      if (!this.#deps.runScope.end && writer.state.stage === stage) {
        const result = { ok: false, reason: messageOf(error) } as const;
        const timedOut = (error === scope.end && scope.end?.why === "timed-out") || undefined;
        const failure = { error: describeError(error), timedOut };
        await writer.submitOrThrow({ type: "end-stage", stage, result, ...failure });
      }
      throw error;
    } finally {
      if (!this.#deps.runScope.end) this.scope = undefined;
    }
  }

  #enter(stage: string): void {
    const problem = nameProblem("a stage's name", stage);
    if (problem) throw misuse(problem);
    this.#checkAlone(stage);
    if (this.#entered.has(stage) && !this.#deps.writer.state.start?.launch.events) {
      throw misuse(`Stage ${stage} has already run. In a loop, number the name, or use wf.step.`);
    }
    this.#entered.add(stage);
  }

  #checkAlone(stage: string): void {
    if (this.scope) {
      throw misuse(
        `Stage ${stage} cannot start while stage ${this.scope.stage} runs: stages go one at a time. Use wf.step or wf.parallel inside a stage.`,
      );
    }
  }
}

function majorOf(version: string | undefined): string | undefined {
  return version?.replace(/^v/, "").split(".")[0];
}
