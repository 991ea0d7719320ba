import { messageOf } from "@awf/core";
import type { Awaitable } from "@awf/workflow";
import type { ScriptsByKey } from "../scripts/entries.ts";
import { ScriptBook } from "../scripts/script-book.ts";

/** A result, or a function that is told of the call and gives one. */
export type Scripted<Call, Result> = Result | ((call: Call) => Awaitable<Result>);

/** How many entries each key has taken, by option. */
export interface Places {
  of(option: string): ReadonlyMap<string, number>;
  advance(option: string, key: string): void;
}

export interface ScriptContext {
  readonly places: Places;
  /** Fails the test, or the rehearsal. */
  onFault(error: Error): void;
}

export interface OptionSpec {
  /** As in `testWorkflow`. */
  readonly option: string;
  /** What takes one entry, as in "command". */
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
    if (
      scripts !== undefined &&
      (typeof scripts !== "object" || !scripts || Array.isArray(scripts))
    )
      throw new Error(`\`${option}\` holds scripts by name or pattern, as in { "*": ${example} }.`);
    this.#spec = spec;
    this.#book = new ScriptBook(option, scripts);
    this.#context = context;
  }

  has(key: string): boolean {
    return this.#book.has(key);
  }

  /**
   * Plays the key's next entry, and gives its result as `read` takes it. If there is none, or the
   * script or `read` throws, the test fails and this rejects.
   */
  async play<Value = Result>(
    key: string,
    call: Call,
    read: (result: Result) => Value = (result) => result as unknown as Value,
  ): Promise<Value> {
    const { option, noun, example } = this.#spec;
    const { places, onFault } = this.#context;
    try {
      if (!this.has(key)) {
        const line = `${option}: { ${JSON.stringify(key)}: ${example} }`;
        throw new Error(`it has no script. Add \`${line}\`, or give \`cwd\` to run it for real.`);
      }
      const script = this.#book.entry(key, places.of(option).get(key) ?? 0);
      places.advance(option, key);
      const isFunction = typeof script === "function";
      return read(isFunction ? await (script as (call: Call) => Awaitable<Result>)(call) : script);
    } catch (cause) {
      const fault = new Error(`The ${noun} "${key}": ${messageOf(cause)}`, { cause });
      onFault(fault);
      throw fault;
    }
  }

  /** A sentence for each list that was not used up. */
  leftOver(): string[] {
    const { option, noun } = this.#spec;
    const name = (key: string, n: number): string => `The ${noun} "${key}", call ${n}`;
    return this.#book.leftOver(this.#context.places.of(option), name);
  }
}
