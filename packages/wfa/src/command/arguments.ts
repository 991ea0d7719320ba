import type { Input } from "../wire.ts";
import { usageError } from "./failure.ts";

/** Stands for a lone `-` before any `--`, which by custom names standard input. */
export const STDIN: unique symbol = Symbol("stdin");

export type Word = string | typeof STDIN;

export interface Arguments {
  readonly flags: Input["fields"];
  readonly words: readonly Word[];
}

/** Strict, so that `-3`, `--- a/file` and `--force was needed` all count as text. */
const FLAG = /^--([^\s=-][^\s=]*)(?:=(.*))?$/s;

/**
 * A flag takes the next argument as its value, unless the flag is in `switches` or a flag follows.
 */
export function splitArguments(
  args: readonly string[],
  switches: readonly string[] = [],
): Arguments {
  const flags: [string, string | null][] = [];
  const words: Word[] = [];
  let lacksValue: [string, string | null] | undefined;
  for (const [at, arg] of args.entries()) {
    if (arg === "--") return { flags, words: [...words, ...args.slice(at + 1)] };
    const [, name, value] = FLAG.exec(arg) ?? [];
    if (name !== undefined) {
      const flag: [string, string | null] = [name, value ?? null];
      flags.push(flag);
      lacksValue = value === undefined && !switches.includes(name) ? flag : undefined;
    } else if (lacksValue) {
      lacksValue[1] = arg;
      lacksValue = undefined;
    } else {
      words.push(arg === "-" ? STDIN : arg);
    }
  }
  return { flags, words };
}

/** For a command whose flags are fixed: refuses any other flag, and a missing or unwanted value. */
export function checkedArguments(
  args: readonly string[],
  known: { readonly switches: readonly string[]; readonly valued: readonly string[] },
): { has(name: string): boolean; values(name: string): string[]; words: readonly Word[] } {
  const { flags, words } = splitArguments(args, known.switches);
  for (const [name, value] of flags) {
    if (known.switches.includes(name)) {
      if (value !== null) throw usageError(`--${name} takes no value.`);
    } else if (!known.valued.includes(name)) {
      throw usageError(`there is no flag --${name} here. If it is text, put -- before it.`);
    } else if (value === null) {
      throw usageError(`--${name} needs a value.`);
    }
  }
  return {
    has: (name) => flags.some(([flag]) => flag === name),
    values: (name) => flags.flatMap(([flag, value]) => (flag === name ? (value ?? []) : [])),
    words,
  };
}
