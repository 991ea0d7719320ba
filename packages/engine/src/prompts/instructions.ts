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

/** The copied conversation names the original's `wfa`, which would speak as the original. */
export function forkNotice(key: string, original: string): string {
  return `You are now ${key}, a copy of ${original}. Its contacts and its wfa are not yours: use only the commands given from here on.`;
}
