import { AwfError } from "@awf/core";
import { checkHarness } from "../doctor/check-harness.ts";
import type { Settings } from "../loading/load-config.ts";

export interface Runtimes {
  /** In each list, the next runtime takes over when one hits a usage limit or is not logged in. */
  readonly runtime: readonly string[];
  readonly reviewer: readonly string[];
}

interface Wanted {
  /** Names with commas between them. */
  readonly runtime?: string;
  readonly reviewer?: string;
  readonly rehearse?: string;
}

/** Chooses the implementers and the reviewers. Throws `usage` if no harness is ready for a role. */
export async function chooseRuntimes(
  wanted: Wanted,
  { harnesses, aliases = {} }: Pick<Settings, "harnesses" | "aliases">,
): Promise<Runtimes> {
  const known = [...harnesses.map(({ name }) => name), ...Object.keys(aliases)];
  const runtime = namesIn("--runtime", wanted.runtime, known);
  const reviewer = namesIn("--reviewer", wanted.reviewer, known);
  if (wanted.rehearse !== undefined) {
    const played = runtime ?? known.slice(0, 1);
    return { runtime: played, reviewer: reviewer ?? played };
  }

  const checked = await Promise.all(harnesses.map(checkHarness));
  const harnessOf = (name: string) => aliases[name]?.harness ?? name;
  const ready = checked
    .filter(({ problem }) => problem === undefined)
    .sort((a, b) => Number(b.loggedIn === true) - Number(a.loggedIn === true))
    .map(({ name }) => name);
  const isReady = (name: string) => ready.includes(harnessOf(name));
  function requireOne(names: readonly string[], role: string): string {
    const first = names.find(isReady);
    if (first !== undefined) return first;
    const problems = checked
      .filter(({ name }) => names.map(harnessOf).includes(name))
      .map(({ name, problem }) => `\n  ${name}: ${problem}`);
    throw new AwfError("usage", `No coding agent is ready to ${role}.${problems.join("")}`);
  }

  const first = requireOne(runtime ?? (ready.length > 0 ? ready : known), "do the tasks");
  const implementers = runtime ?? [first];
  if (reviewer) requireOne(reviewer, "review");
  const other = [...implementers, ...ready].find(
    (name) => isReady(name) && harnessOf(name) !== harnessOf(first),
  );
  return {
    runtime: implementers,
    reviewer: reviewer ?? [...new Set([other ?? first, ...implementers])],
  };
}

function namesIn(flag: string, given: string | undefined, known: string[]): string[] | undefined {
  if (given === undefined) return undefined;
  const names = given.split(",").map((name) => name.trim());
  const unknown = names.find((name) => !known.includes(name));
  if (unknown === undefined) return [...new Set(names)];
  throw new AwfError("usage", `${flag} has no "${unknown}". It takes ${known.join(", ")}.`);
}
