import type { ScriptsByKey } from "./answers.ts";

/** Finds each key's script under one option, such as `agents`. A list must be used exactly. */
export class ScriptBook<Script> {
  readonly #option: string;
  readonly #scripts: ScriptsByKey<Script>;

  constructor(option: string, scripts: ScriptsByKey<Script> = {}) {
    this.#option = option;
    this.#scripts = scripts;
  }

  has(key: string): boolean {
    return this.#patternOf(key) !== undefined;
  }

  /** The one of `keys` whose script matches most closely. On a tie, the earlier key wins. */
  bestOf(keys: readonly string[]): string | undefined {
    const fit = (key: string): number => this.#patternOf(key)?.length ?? 0;
    return (
      keys.find((key) => Object.hasOwn(this.#scripts, key)) ??
      keys.filter((key) => this.has(key)).sort((a, b) => fit(b) - fit(a))[0]
    );
  }

  /**
   * The script for a key's call number `index`. Throws if there is none. A step's may be
   * `undefined`.
   */
  entry(key: string, index: number): Script {
    const pattern = this.#patternOf(key);
    if (pattern === undefined)
      throw new Error(`it has no script. Add "${key}" to \`${this.#option}\`.`);
    const script = this.#scripts[pattern] as Script | readonly Script[];
    if (!isList(script)) return script;
    if (index < script.length) return script[index] as Script;
    throw new Error(`its list in \`${this.#option}\` ran out after ${entries(script.length)}.`);
  }

  /** A sentence for each list that was not used up, given how many entries each key took. */
  leftOver(
    taken: ReadonlyMap<string, number>,
    name = (key: string, n: number): string => `${key}, turn ${n}`,
  ): string[] {
    return Object.entries(this.#scripts).flatMap(([pattern, script]) => {
      if (!isList(script)) return [];
      const keys = [...taken.keys()].filter(
        (key) => taken.get(key) !== 0 && this.#patternOf(key) === pattern,
      );
      return (keys.length > 0 ? keys : [pattern])
        .map((key) => ({ key, used: taken.get(key) ?? 0 }))
        .filter(({ used }) => used < script.length)
        .map(
          ({ key, used }) =>
            `${name(key, used + 1)}: it never came, though its list in \`${this.#option}\` has ${entries(script.length)}.`,
        );
    });
  }

  /** The key itself, else the longest pattern that matches. */
  #patternOf(key: string): string | undefined {
    if (Object.hasOwn(this.#scripts, key)) return key;
    return Object.keys(this.#scripts)
      .filter((pattern) => pattern.includes("*") && toRegExp(pattern).test(key))
      .sort((a, b) => b.length - a.length)[0];
  }
}

/** Whether an option's value has the shape of `ScriptsByKey`. */
export function holdsScripts(value: unknown): boolean {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function isList<Script>(script: Script | readonly Script[]): script is readonly Script[] {
  return Array.isArray(script);
}

const compiled = new Map<string, RegExp>();

function toRegExp(pattern: string): RegExp {
  const regExp =
    compiled.get(pattern) ??
    new RegExp(`^${pattern.replace(/[^\w*]/g, "\\$&").replaceAll("*", ".*")}$`, "s");
  compiled.set(pattern, regExp);
  return regExp;
}

function entries(count: number): string {
  return `${count} ${count === 1 ? "entry" : "entries"}`;
}
