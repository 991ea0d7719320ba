import type { Clock } from "@awf/core";
import {
  canEndStage,
  isUnderWay,
  nameProblem,
  qualify,
  type StepOf,
  splitQualified,
  stageOfRun,
  stageStep,
} from "@awf/core/internal";
import type { AnySchema, StageOptions, Work } from "@awf/workflow";
import type { AttemptWriter } from "../attempt/writer.ts";
import type { Restored } from "../replay/call.ts";
import type { Replay } from "../replay/replay.ts";
import { misuse } from "../schemas/misuse.ts";
import type { Scope } from "../scopes/scope.ts";
import { deadlineFor } from "./deadline.ts";
import {
  readWorkArguments,
  recordable,
  restoreValue,
  type WorkArguments,
  workContext,
} from "./recorded-value.ts";
import { failedEnd } from "./section-end.ts";

type Options = StageOptions<unknown> & { readonly result?: AnySchema };

const OPTIONS: Record<keyof Options, true> = { result: true, summary: true, timeout: true };

interface StagesDeps {
  readonly clock: Clock;
  readonly writer: AttemptWriter;
  readonly replay: Replay;
  readonly runScope: Scope;
}

/** `wf.stage`. The workflow, and each child, runs one stage at a time and uses each name once. */
export class Stages {
  readonly #deps: StagesDeps;
  readonly #stopAt: (stage: string, why: string) => never;
  /** The path of the branch that entered each stage, by child and then by name. */
  readonly #entered = new Map<string | undefined, Map<string, string>>();
  readonly #tried = new Set<string>();
  /** The stage under way in each child. The workflow's own is at `undefined`. */
  readonly #running = new Map<string | undefined, Scope>();
  /** For each error, the outermost stage that it has failed. */
  readonly #failures = new Map<unknown, string | undefined>();

  /** `stopAt` ends the attempt at a stage whose record cannot be reused. */
  constructor(deps: StagesDeps, stopAt: (stage: string, why: string) => never) {
    this.#stopAt = stopAt;
    this.#deps = deps;
    deps.replay.rewindListeners.add((item) => this.#forgetIn(item));
  }

  /** The stage to name when the attempt ends now, because of `error` if there is one. */
  blame(error?: unknown): string | undefined {
    const own = this.#running.get(undefined)?.stage;
    return own ?? this.#failures.get(error) ?? stageOfRun(this.#deps.writer.state);
  }

  /** Has `blame` name this stage for `error`. */
  noteFailure(error: unknown, stage: string | undefined): void {
    if (error !== undefined) this.#failures.set(error, stage);
  }

  scopeOf(stage: string): Scope | undefined {
    const scope = this.#running.get(splitQualified(stage).child);
    return scope?.stage === stage ? scope : undefined;
  }

  /** Forgets a child's stages, because a later pass of the event loop may call the child again. */
  forget(child: string): void {
    this.#entered.delete(child);
  }

  /** `child` is the key of the child workflow that enters the stage. */
  async run(
    outer: Scope,
    child: string | undefined,
    name: string,
    given: WorkArguments<Options>,
  ): Promise<unknown> {
    const { replay } = this.#deps;
    const { options, fn } = readWorkArguments("wf.stage", given, OPTIONS);
    const stage = this.#enter(child, name, outer.branch.path);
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
          // Running the stage again would only replay its steps, including the failure.
          if (this.#tried.has(branch.path))
            throw misuse(`Stage ${stage} has already failed. To try it again, number the name.`);
          this.#tried.add(branch.path);
          const deadline = deadlineFor(this.#deps, branch, options.timeout)(owner);
          const scope = outer.child({ name: `stage ${stage}`, deadline, stage, branch });
          this.#running.set(child, scope);
          return this.#work(outer, scope, stage, options, fn).finally(() =>
            replay.branches.close(id, outer),
          );
        },
      },
    );
  }

  async #reuse(
    stage: string,
    recorded: StepOf<"stage">,
    schema: AnySchema | undefined,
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
    outer: Scope,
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
        const returned = await scope.wait(() =>
          work.run(() => replay.branches.run(work, () => fn(workContext(() => work.signal)))),
        );
        const { json, value } = await recordable(name, returned, options.result);
        const summary =
          typeof options.summary === "function" ? options.summary(value) : options.summary;
        const end = {
          type: "end-stage",
          stage,
          result: { ok: true, value: json, summary },
        } as const;
        await scope.wait(() => replay.beforeWork(scope, { id, kind: "stage" }));
        await scope.wait(() => writer.submitWhen((state) => canEndStage(state, stage), end, scope));
        return value;
      });
    } catch (error) {
      this.noteFailure(error, stage);
      // An attempt that is ending records its stage and closes the routes itself. So does a rewind.
      if (!this.#deps.runScope.end && !scope.isRewound && isUnderWay(writer.state, { stage })) {
        const timedOut = (error === scope.end && scope.end?.why === "timed-out") || undefined;
        await writer.submitOrThrow({
          type: "end-stage",
          stage,
          ...failedEnd(outer, error),
          timedOut,
        });
      }
      throw error;
    } finally {
      if (!this.#deps.runScope.end) this.#running.delete(splitQualified(stage).child);
    }
  }

  #forgetIn(item: string): void {
    for (const entered of this.#entered.values())
      for (const [name, path] of entered) if (path.startsWith(item)) entered.delete(name);
    for (const path of this.#tried) if (path.startsWith(item)) this.#tried.delete(path);
  }

  /** Returns the stage's qualified name. */
  #enter(child: string | undefined, name: string, path: string): string {
    const problem = nameProblem("a stage's name", name);
    if (problem) throw misuse(problem);
    const stage = qualify(child, name);
    this.#checkAlone(stage);
    const entered = this.#entered.get(child) ?? new Map<string, string>();
    const mayRepeat = child === undefined && this.#deps.writer.state.start?.launch.events;
    if (entered.has(name) && !mayRepeat) {
      throw misuse(
        `Stage ${stage} has already run. In a loop, number the name, or use wf.step. To run a workflow twice, use wf.call.`,
      );
    }
    this.#entered.set(child, entered.set(name, path));
    return stage;
  }

  #checkAlone(stage: string): void {
    const running = this.#running.get(splitQualified(stage).child);
    if (running) {
      throw misuse(
        `Stage ${stage} cannot start while stage ${running.stage} runs: stages go one at a time. Use wf.step or wf.parallel inside a stage, or wf.call to give another workflow stages of its own.`,
      );
    }
  }
}

function majorOf(version: string | undefined): string | undefined {
  return version?.replace(/^v/, "").split(".")[0];
}
