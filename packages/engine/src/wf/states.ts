import type { Json } from "@awf/core";
import { qualify, type Step, type StepIndex } from "@awf/core/internal";
import type { AnySchema, State } from "@awf/workflow";
import { LASTING } from "../assumptions/gate.ts";
import { HeldWrites } from "../assumptions/held-writes.ts";
import type { Replay } from "../replay/replay.ts";
import { checkOptions, misuse } from "../schemas/misuse.ts";
import { checkSchema, parseAtOnce } from "../schemas/schema.ts";
import { toJson } from "../schemas/to-json.ts";
import type { Scope } from "../scopes/scope.ts";

interface StatesDeps {
  readonly replay: Replay;
  readonly steps: Pick<StepIndex, "all" | "get">;
  readonly runScope: Scope;
  readonly attempt: number;
}

interface Current {
  readonly json: Json;
  /** Of two recorded values, the one with the higher rank wins, whichever is replayed first. */
  readonly rank: number;
  /** The step of the `set` that recorded the value, if that was in an earlier attempt. */
  readonly step?: Step;
  /** The id of that `set`, in whichever attempt. */
  readonly setBy?: string;
}

/** `wf.state`. Each `set` is a step, so a replay goes through the values that the first attempt did. */
export class States {
  readonly #deps: StatesDeps;
  readonly #values = new Map<string, Current>();
  /**
   * The `set` steps that have been applied, so that the replay of a rewound item does not apply
   * them again.
   */
  readonly #applied = new WeakSet<Step>();
  readonly #held: HeldWrites<Current>;

  constructor(deps: StatesDeps) {
    this.#deps = deps;
    this.#held = new HeldWrites(deps.replay.totals.confirmations);
    deps.replay.skipListeners.add((steps) => {
      for (const step of steps) if (step.kind === "state") this.#restore(step);
    });
    deps.replay.rewindListeners.add((item) => this.#undoIn(item));
  }

  /**
   * Loads the values from acknowledged passes, which replay skips. Call when the code reaches the
   * event loop.
   */
  skipPasses(): void {
    for (const [name, step] of this.#deps.replay.totals.committed)
      this.#values.set(name, { json: step.value ?? null, rank: 0, step });
  }

  open(
    child: string | undefined,
    given: string,
    initial: unknown,
    options: { schema?: AnySchema } = {},
  ): State<unknown> {
    if (typeof given !== "string" || given === "") throw misuse("wf.state takes a name first.");
    const name = qualify(child, given);
    checkOptions("wf.state", options, ["schema"]);
    const { schema } = options;
    if (schema !== undefined) checkSchema("The `schema` of wf.state", schema);
    const what = `state "${name}"`;
    const recordable = (value: unknown): Json => {
      const json = toJson(value, `The value of ${what}`, schema ? "allowed" : "refused");
      if (json === undefined)
        throw misuse(`The value of ${what} must be JSON. For nothing, use null.`);
      const parsed = schema && parseAtOnce(what, schema, structuredClone(json));
      if (parsed?.ok !== false) return json;
      throw misuse(`The value of ${what} does not fit its schema: ${parsed.problems.join("; ")}`);
    };
    const first: Current = { json: recordable(initial), rank: 0 };
    return {
      get: () => {
        const { json, step } = this.#read(name, first);
        const value = structuredClone(json);
        const parsed = schema ? parseAtOnce(what, schema, value) : ({ ok: true, value } as const);
        if (parsed.ok) return parsed.value;
        const problem = `its recorded value no longer fits its schema (${parsed.problems.join("; ")})`;
        if (step) this.#deps.replay.misfitAtOnce(step, problem);
        throw misuse(`The ${what} cannot be read: ${problem}. Make the schema accept it.`);
      },
      set: (value) => this.#set(name, recordable(value)),
    };
  }

  /**
   * A read is recorded if replay could not work out its value. That is so inside an item, because
   * items run concurrently, and while a value is held for a confirmation.
   */
  #read(name: string, first: Current): Current {
    const { replay, runScope } = this.#deps;
    const scope = runScope.innermost();
    const { branch } = scope;
    this.#release();
    const current = this.#held.visible(name, this.#basis(scope)) ?? this.#values.get(name) ?? first;
    if (branch.inEffect) return current;
    const id = branch.nextStep("read", name);
    if (!branch.inItem && replay.totals.confirmations.isEmpty) return current;
    const isRecorded = branch.inItem || this.#held.has(name);
    return replay.immediate<"read", Current>(
      branch,
      { kind: "read", name, id },
      {
        restore: (step) => ({ json: step.value ?? null, rank: 0, step }),
        work(step) {
          if (isRecorded) replay.record({ type: "step-ended", step, value: current.json });
          return current;
        },
      },
    );
  }

  #set(name: string, json: Json): void {
    const { replay, runScope } = this.#deps;
    const scope = runScope.innermost();
    const { branch, signal } = scope;
    signal.throwIfAborted();
    if (branch.chain.at(-1) !== runScope.branch) {
      throw misuse(
        `A tool handler or a hook cannot set the state "${name}", since no replay runs it. Set it in the workflow's own code, for example from \`outcome.toolCalls\`.`,
      );
    }
    this.#release();
    replay.immediate(
      branch,
      { kind: "state", name },
      {
        restore: (step) => this.#restore(step),
        work: (step) => {
          replay.record({ type: "step-ended", step, value: json });
          const value = { json, rank: Infinity, setBy: step };
          const basis = this.#basis(scope);
          if (basis.length > 0) this.#held.add({ name, value, basis });
          else this.#values.set(name, value);
        },
      },
    );
  }

  /** Reverts each value that the item set in rewound work to the value before it. */
  #undoIn(item: string): void {
    const { steps, replay } = this.#deps;
    const isUndone = ({ setBy }: Current): boolean =>
      setBy?.startsWith(item) === true && !steps.get(setBy);
    this.#held.drop(isUndone);
    for (const [name, current] of this.#values) {
      if (!isUndone(current)) continue;
      const sets = steps.all().filter((it) => it.kind === "state" && it.name === name);
      const applied = replay.totals.confirmations.inEffect(
        sets.filter((it) => this.#isApplied(it)),
      );
      const step = applied.at(-1) ?? replay.totals.committed.get(name);
      if (step) this.#values.set(name, currentOf(step));
      else this.#values.delete(name);
    }
  }

  #isApplied(step: Step): boolean {
    return this.#applied.has(step) || step.attempt === this.#deps.attempt;
  }

  #restore(step: Step): void {
    if (this.#isApplied(step)) return;
    this.#applied.add(step);
    const { name = "", start } = step;
    const current = currentOf(step);
    const basis = this.#deps.replay.totals.confirmations.under(step.id, start);
    if (basis.length > 0) this.#held.add({ name, value: current, basis });
    else this.#offer(name, current);
  }

  /** A value that was held counts as set at its confirmation. */
  #release(): void {
    for (const { name, value, at } of this.#held.release())
      this.#offer(name, { ...value, rank: at });
  }

  #offer(name: string, value: Current): void {
    const { rank = 0 } = this.#values.get(name) ?? {};
    // After an edit, a recorded `set` can follow a new one.
    if (value.rank >= rank || rank === Infinity) this.#values.set(name, value);
  }

  /** The ids of the unconfirmed assumptions on which the code in `scope` rests. */
  #basis(scope: Scope): string[] {
    return this.#deps.replay.gate.holding(scope, LASTING).map(({ id }) => id);
  }
}

function currentOf(step: Step): Current {
  return { json: step.value ?? null, rank: step.start, step, setBy: step.id };
}
