import type { Skill } from "@awf/harness";
import { inline } from "./quoting.ts";

/** For a harness that does not load skills itself. */
export function skillList(skills: readonly Skill[]): string | undefined {
  if (skills.length === 0) return undefined;
  const lines = skills.map(({ name, path }) => `- ${name}: ${inline(`${path}/SKILL.md`)}`);
  return ["You have these skills. Read one's file before work that it bears on.", ...lines].join(
    "\n",
  );
}

/**
 * Tells a fork who it is. The copied conversation names the original agent's `wfa`, and commands
 * run with that path would count as the original's.
 */
export function forkNotice(key: string, original: string): string {
  return `You are now ${key}, a copy of ${original}. Its contacts and its wfa are not yours: use only the commands given from here on.`;
}
