import { resolve } from "node:path";
import { argumentsOf, flagsOf, kebabCase, type Parameter } from "./command.ts";
import { COMMANDS, commandNamed } from "./table.ts";

/** What the completion scripts call, with the words so far; the last is the one being typed. */
export async function complete(words: readonly string[]): Promise<string[]> {
  const typed = words.at(-1) ?? "";
  const offered = await candidates(words.slice(0, -1), typed);
  return offered.filter((candidate) => candidate.startsWith(typed));
}

/** The words that could come next. If there are none, the shell offers files. */
async function candidates([name, ...before]: string[], typed: string): Promise<readonly string[]> {
  if (name === undefined) {
    return typed.startsWith("-") ? ["--help", "--version"] : Object.keys(COMMANDS);
  }
  const spec = commandNamed(name);
  if (!spec || before.includes("--")) return [];

  const flags = new Map(flagsOf(spec).map(([key, flag]) => [`--${kebabCase(key)}`, flag]));
  const values = new Map<string, string>();
  let awaited: string | undefined;
  const loose: string[] = [];
  for (const word of before) {
    if (awaited !== undefined) {
      values.set(awaited, word);
      awaited = undefined;
    } else if (!word.startsWith("-")) loose.push(word);
    else if (flags.has(word) && flags.get(word)?.type !== "boolean") awaited = word;
  }

  if (awaited !== undefined) return valuesOf(flags.get(awaited), values, loose[0]);
  if (!typed.startsWith("-"))
    return valuesOf(argumentsOf(spec)[loose.length]?.[1], values, loose[0]);
  return [...flags.keys(), "--help"].filter(
    (flag) => flags.get(flag)?.repeats || !before.includes(flag),
  );
}

async function valuesOf(
  parameter: Parameter | undefined,
  given: ReadonlyMap<string, string>,
  run = "",
): Promise<readonly string[]> {
  if (!parameter?.completes) return parameter?.choices ?? [];
  const [cwd, runRoot] = ["--cwd", "--run-root"]
    .map((flag) => given.get(flag))
    .map((path) => path && resolve(path));
  const { describeRun, runs } = await import("@awf/client");
  try {
    if (parameter.completes === "items") {
      const { items } = await describeRun({ run, cwd, runRoot });
      return items.map(({ key }) => key).filter(isPlainWord);
    }
    if (parameter.completes === "diffs") {
      const { withRecord } = await import("@awf/client/internal");
      const { diffSubjects } = await import("@awf/client/internal/diffs");
      const names = await withRecord({ cwd, runRoot }, (record) => diffSubjects(record, run));
      return names.filter(isPlainWord);
    }
    const refs = (await runs({ cwd, runRoot })).map(({ ref }) => ref);
    if (parameter.completes === "runs") return refs;
    return [...new Set(refs.map((ref) => ref.slice(0, ref.indexOf("/"))))];
  } catch {
    // A record that cannot be read is for the command itself to report.
    return [];
  }
}

/** Only such words are offered, because the shell would expand or split any other. */
function isPlainWord(key: string): boolean {
  return /^[\w./-]+$/.test(key);
}
