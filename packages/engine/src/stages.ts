import { messageOf, messagesSettled, nameProblem } from "@awf/core";
import type { Schema, StageOptions } from "@awf/workflow";
import type { AttemptParts } from "./attempt-parts.ts";
import { misuse } from "./misuse.ts";
import { readWorkArguments, recordable, type WorkArguments } from "./recorded-value.ts";
import type { Scope } from "./scopes/scope.ts";
import { deadlineOf } from "./scopes/timeout.ts";

type Options = StageOptions<unknown> & { readonly result?: Schema };

/** The stages of one attempt: one at a time, each name once. */
export class Stages {
  readonly #parts: AttemptParts;
  readonly #entered = new Set<string>();
  /** Of the stage under way. */
  scope: Scope | undefined;
  #failure: { readonly stage: string; readonly error: unknown } | undefined;

  constructor(parts: AttemptParts) {
    this.#parts = parts;
  }

  /** The stage to name when the attempt ends now, because of `error` if there is one. */
  blame(error?: unknown): string | undefined {
    return this.scope?.stage ?? (this.#failure?.error === error ? this.#failure?.stage : undefined);
  }

  async run(outer: Scope, stage: string, given: WorkArguments<Options>): Promise<unknown> {
    const { clock, ledger } = this.#parts;
    const { options, fn } = readWorkArguments("wf.stage", given, ["result", "summary", "timeout"]);
    const name = `stage ${stage}`;
    const deadline = deadlineOf(options.timeout, clock.now());
    this.#enter(stage);
    const scope = outer.child({ name, deadline, stage, branch: outer.branch.stage(stage) });
    this.scope = scope;

    try {
      await ledger.write({ type: "start-stage", stage });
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
    if (this.#entered.has(stage)) {
      throw misuse(`Stage ${stage} has already run. In a loop, number the name, or use wf.step.`);
    }
    this.#entered.add(stage);
  }
}
