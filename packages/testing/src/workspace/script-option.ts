import { messageOf } from "@awf/core";
import type { Awaitable } from "@awf/workflow";
import type { ScriptsByKey } from "../scripts/answers.ts";
import { holdsScripts, ScriptBook } from "../scripts/script-book.ts";

/** A result, or a function that receives the call and gives a result. */
export type Scripted<Call, Result> = Result | ((call: Call) => Awaitable<Result>);

/** How many entries each key has taken, by option. */
export interface ListPositions {
  of(option: string): ReadonlyMap<string, number>;
  advance(option: string, key: string): void;
}

export interface ScriptContext {
  readonly positions: ListPositions;
  /** Fails the test, or the rehearsal. */
  onFault(error: Error): void;
}

export interface OptionSpec {
  /** The option's name in `testWorkflow`. */
  readonly option: string;
  /** What uses up one script, for messages: "command", for example. */
  readonly noun: string;
  /** A script to suggest, as source code. */
  readonly example: string;
}

/** The scripts under one option, such as `exec`: by name or pattern, a value, a function or a list. */
export class ScriptOption<Call, Result> {
  readonly #spec: OptionSpec;
  readonly #book: ScriptBook<Scripted<Call, Result>>;
  readonly #context: ScriptContext;

  constructor(
    spec: OptionSpec,
    scripts: ScriptsByKey<Scripted<Call, Result>> | undefined,
    context: ScriptContext,
  ) {
    const { option, example } = spec;
    if (scripts !== undefined && !holdsScripts(scripts))
      throw new Error(`\`${option}\` holds scripts by name or pattern, as in { "*": ${example} }.`);
    this.#spec = spec;
    this.#book = new ScriptBook(option, scripts);
    this.#context = context;
  }

  has(key: string): boolean {
    return this.#book.has(key);
  }

  bestOf(keys: readonly string[]): string | undefined {
    return this.#book.bestOf(keys);
  }

  /**
   * Runs the key's next script, and gives its result as `read` converts it. If there is no script,
   * or the script or `read` throws, the test fails and this rejects.
   */
  async play<Value = Result>(
    key: string,
    call: Call,
    read: (result: Result) => Value = (result) => result as unknown as Value,
  ): Promise<Value> {
    try {
      return read(await resultOf(this.#take(key), call));
    } catch (cause) {
      throw this.#fault(key, cause);
    }
  }

  /**
   * As `play`, for a script that replaces one of the workflow's functions. The workflow may catch
   * what the script throws. Only a failed assertion fails the test.
   */
  async standIn(key: string, call: Call): Promise<Result> {
    let script: Scripted<Call, Result>;
    try {
      script = this.#take(key);
    } catch (cause) {
      throw this.#fault(key, cause);
    }
    try {
      return await resultOf(script, call);
    } catch (cause) {
      throw isAssertion(cause) ? this.#fault(key, cause) : cause;
    }
  }

  /** A sentence for each list that was not used up. */
  leftOver(): string[] {
    const { option, noun } = this.#spec;
    const name = (key: string, n: number): string => `The ${noun} "${key}", call ${n}`;
    return this.#book.leftOver(this.#context.positions.of(option), name);
  }

  #take(key: string): Scripted<Call, Result> {
    const { option, example } = this.#spec;
    const { positions } = this.#context;
    if (!this.has(key)) {
      const line = `${option}: { ${JSON.stringify(key)}: ${example} }`;
      throw new Error(`it has no script. Add \`${line}\`, or give \`cwd\` to run it for real.`);
    }
    const script = this.#book.entry(key, positions.of(option).get(key) ?? 0);
    positions.advance(option, key);
    return script;
  }

  #fault(key: string, cause: unknown): Error {
    const fault = new Error(`The ${this.#spec.noun} "${key}": ${messageOf(cause)}`, { cause });
    this.#context.onFault(fault);
    return fault;
  }
}

function resultOf<Call, Result>(script: Scripted<Call, Result>, call: Call): Awaitable<Result> {
  return typeof script === "function"
    ? (script as (call: Call) => Awaitable<Result>)(call)
    : script;
}

/** Node's `assert` and vitest's `expect` both throw errors of this name. */
function isAssertion(error: unknown): boolean {
  return error instanceof Error && error.name === "AssertionError";
}
