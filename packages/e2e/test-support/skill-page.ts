import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { jsonLines } from "./awf-process.ts";
import type { ScratchProject } from "./scratch-project.ts";

/** A skill that ships, with the code blocks that it shows. */
export function skillPage(name: string) {
  const text = readFileSync(new URL(`../../cli/skills/${name}/SKILL.md`, import.meta.url), "utf8");
  const blocks = [...text.matchAll(/^```(\w*)\n(.*?)^```$/gms)].map(([, language, code = ""]) => ({
    language,
    code,
  }));
  /** Each TypeScript block, by the file name on its first line. */
  const files = Object.fromEntries(
    blocks
      .filter(({ language }) => language === "ts")
      .map(({ code }) => [/^\/\/ (\S+)\n/.exec(code)?.[1], code]),
  );
  return { text, blocks, files };
}

/**
 * Runs each command of each shell block, in order. It must exit 0, or as its `# exits N` says. A JSON
 * block must match what the command before it printed. `CURSOR` is the last cursor printed.
 */
export async function followSkill(name: string, project: ScratchProject): Promise<void> {
  let printed = "";
  let cursor = "none-yet";
  for (const { language, code } of skillPage(name).blocks) {
    expect(["ts", "sh", "json"], "a block that nothing checks").toContain(language);
    if (language === "json") expect(jsonLines(printed)).toMatchObject([JSON.parse(code)]);
    if (language !== "sh") continue;
    for (const command of code.match(/^.*<<'EOF'\n[\s\S]*?^EOF$|^.+$/gm) ?? []) {
      const ran = await project.shell(command.replace("CURSOR", cursor));
      const exit = Number(/# exits (\d+)$/.exec(command)?.[1] ?? 0);
      expect(ran.code, `${command}\n${ran.stdout}\n${ran.stderr}`).toBe(exit);
      printed = ran.stdout;
      cursor = [...printed.matchAll(/"cursor":"(.+?)"/g)].at(-1)?.[1] ?? cursor;
    }
  }
}
