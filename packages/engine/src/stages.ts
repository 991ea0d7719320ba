import { messageOf, messagesSettled, nameProblem, stageStep } from "@awf/core";
import type { Schema, StageOptions, Work } from "@awf/workflow";
import type { AttemptParts } from "./attempt-parts.ts";
import { misuse } from "./misuse.ts";
import { readBack, readWorkArguments, recordable, type WorkArguments } from "./recorded-value.ts";
import type { Step } from "./replay/journal.ts";
import type { Scope } from "./scopes/scope.ts";

type Options = StageOptions<unknown> & { readonly result?: Schema };

/** The stages of one attempt: one at a time, each name once. */
export class Stages {
  readonly #parts: AttemptParts;
  readonly #stopAt: (stage: string, why: string) => never;
  readonly #entered = new Set<string>();
  readonly #tried = new Set<string>();
  /** Of the stage under way. */
  scope: Scope | undefined;
  #failure: { readonly stage: string; readonly error: unknown } | undefined;

  /** `stopAt` ends the attempt at a stage whose record cannot be reused. */
  constructor(parts: AttemptParts, stopAt: (stage: string, why: string) => never) {
    this.#stopAt = stopAt;
    this.#parts = parts;
  }

  /** The stage to name when the attempt ends now, because of `error` if there is one. */
  blame(error?: unknown): string | undefined {
    return this.scope?.stage ?? (this.#failure?.error === error ? this.#failure?.stage : undefined);
  }

  async run(outer: Scope, stage: string, given: WorkArguments<Options>): Promise<unknown> {
    const { replay } = this.#parts;
    const { options, fn } = readWorkArguments("wf.stage", given, ["result", "summary", "timeout"]);
    this.#enter(stage);
    const around = outer.branch;
    const branch = around.fork(`${around.path}${stageStep(stage)}`);
    try {
      const recorded = replay.recall(branch, stageStep(stage));
      if (recorded) {
        branch.diverge(replay.journal.floorsWithin(branch.path));
        return await this.#reuse(stage, recorded, options.result);
      }
      // Its steps would be replayed, failure and all.
      if (this.#tried.has(branch.path))
        throw misuse(`Stage ${stage} has already failed. To try it again, number the name.`);
      this.#tried.add(branch.path);
      const deadline = replay.deadline(branch, options.timeout);
      this.scope = outer.child({ name: `stage ${stage}`, deadline, stage, branch });
      return await this.#work(this.scope, stage, options, fn);
    } finally {
      around.join(branch);
    }
  }

  async #reuse(
    stage: string,
    recorded: Readonly<Step>,
    schema: Schema | undefined,
  ): Promise<unknown> {
    const { ledger } = this.#parts;
    const { version } = ledger.state.start?.launch ?? {};
    const back = await readBack(recorded.value, schema);
    if (majorOf(recorded.version) !== majorOf(version)) {
      this.#stopAt(
        stage,
        `it was recorded by version ${recorded.version ?? "(none)"} of the workflow, and this is ${version ?? "(none)"}`,
      );
    }
    if (!back.ok)
      return this.#stopAt(
        stage,
        `its recorded value no longer fits its schema (${back.problems.join("; ")})`,
      );
    if (!ledger.state.woken && recorded.attempt < ledger.attempt) {
      ledger.note({
        type: "log",
        message: `stage ${stage} is reused from attempt ${recorded.attempt}`,
      });
    }
    return back.value;
  }

  async #work(
    scope: Scope,
    stage: string,
    options: Partial<Options>,
    fn: Work<unknown>,
  ): Promise<unknown> {
    const { ledger } = this.#parts;
    const name = `stage ${stage}`;
    try {
      await ledger.write({ type: "stage-started", stage });
      return await scope.run(async () => {
        const work = scope.child({ name });
        const returned = await scope.call(() => work.run(() => fn({ signal: work.signal })));
        const { json, value } = await recordable(name, returned, options.result);
        const summary =
          typeof options.summary === "function" ? options.summary(value) : options.summary;
        const end = {
          type: "end-stage",
          stage,
          result: { ok: true, value: json, summary },
        } as const;
        await scope.call(() => ledger.writeWhen(messagesSettled, end, scope.signal));
        return value;
      });
    } catch (error) {
      this.#failure = { stage, error };
      // An attempt that is ending names its stage, and settles the routes, by itself.
      if (!this.#parts.scope.end && ledger.state.stage === stage) {
        const result = { ok: false, reason: messageOf(error) } as const;
        await ledger.write({ type: "end-stage", stage, result });
      }
      throw error;
    } finally {
      if (!this.#parts.scope.end) this.scope = undefined;
    }
  }

  #enter(stage: string): void {
    const problem = nameProblem("a stage's name", stage);
    if (problem) throw misuse(problem);
    if (this.scope) {
      throw misuse(
        `Stage ${stage} cannot start while stage ${this.scope.stage} runs: stages go one at a time. Use wf.step or wf.parallel inside a stage.`,
      );
    }
    if (this.#entered.has(stage) && !this.#parts.ledger.state.start?.launch.events) {
      throw misuse(`Stage ${stage} has already run. In a loop, number the name, or use wf.step.`);
    }
    this.#entered.add(stage);
  }
}

function majorOf(version: string | undefined): string | undefined {
  return version?.replace(/^v/, "").split(".")[0];
}
