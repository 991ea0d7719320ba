import { mkdir, symlink, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import manifest from "../../cli/package.json" with { type: "json" };
import { COMMANDS } from "../../cli/src/command-line/table.ts";
import { harnessProject } from "../test-support/harnesses.ts";
import { jsonLines, scratchProject } from "../test-support/index.ts";
import { inTurns } from "../test-support/moves.ts";
import { followSkill, skillPage } from "../test-support/skill-page.ts";

const SKILLS = ["awf-author", "awf-coordinator"];
const root = fileURLToPath(new URL("../../..", import.meta.url));
const { files } = skillPage("awf-author");

test("init --skills installs the skills that ship, and never overwrites one", async () => {
  const mine = ".claude/skills/awf-author/SKILL.md";
  const project = await scratchProject({ [mine]: "mine" });
  const { code, stdout } = await project.awf(["init", "--skills"]);

  expect({ code, stdout }).toEqual({ code: 0, stdout: expect.stringContaining(`kept ${mine}`) });
  expect(await project.read(mine)).toBe("mine");
  for (const name of SKILLS)
    expect(await project.read(`.agents/skills/${name}/SKILL.md`)).toBe(skillPage(name).text);
  expect(manifest.files).toContain("skills");
});

test("init --skills does not take a file in a folder's place for an installed skill", async () => {
  const project = await scratchProject({ ".claude/skills/awf-author": "a file" });
  const { code, stderr } = await project.awf(["init", "--skills"]);
  expect(code).not.toBe(0);
  expect(stderr).toContain("awf-author/SKILL.md was not written");
});

test("awf-author's code compiles, its commands work, and claude finds the skills", async () => {
  const project = await harnessProject({ claude: inTurns(["wfa result --action Wait."]) }, files);
  const installed = {
    "@awf/workflow": "packages/workflow",
    "@awf/testing": "packages/testing",
    "@types/node": "node_modules/@types/node",
    vitest: "node_modules/vitest",
  };
  for (const [name, folder] of Object.entries(installed)) {
    const link = join(project.dir, "node_modules", name);
    await mkdir(dirname(link), { recursive: true });
    await symlink(join(root, folder), link);
  }
  // The real one would go to the registry for a tool that it does not find.
  const npx = `#!/bin/sh\ntool=$1; shift; exec "${root}node_modules/.bin/$tool" "$@"\n`;
  await writeFile(join(project.home, "bin/npx"), npx, { mode: 0o700 });
  await project.write({ "package.json": '{ "type": "module" }' });
  await project.awf(["init", "--skills"]);

  const strictly = "--noEmit --strict --skipLibCheck --module nodenext --types node";
  expect(await project.shell(`npx tsc ${strictly} *.ts`)).toMatchObject({ code: 0, stdout: "" });
  await followSkill("awf-author", project);

  expect(await project.read("verdicts.log")).toBe("Roll back.\nWait.\n");
  for (const name of SKILLS) expect(JSON.stringify(project.requests.claude[0])).toContain(name);
});

test("awf-coordinator's commands see a run through, and codex finds the skills", async () => {
  const codex = inTurns(
    ["wfa send --await-reply --option 'Roll back' --option Wait coordinator 'Roll back, or wait?'"],
    ["wfa result --action 'Rolled back.'"],
  );
  const project = await harnessProject({ codex }, files);
  await project.awf(["init", "--skills"]);
  await project.awf(["exec", "approval.ts", "--id", "doc-42"]);

  await followSkill("awf-coordinator", project);

  expect(project.prompts("codex")[1]).toMatch(/09:12 deploy/);
  expect(project.prompts("codex")[1]).toContain("Leave the `orders` table as it is.");
  await project.awf(["logs", "doc-42", "--follow"]);
  for (const [run, value] of [
    ["r1", { action: "Rolled back." }],
    ["doc-42", "approved"],
  ] as const) {
    expect(jsonLines((await project.awf(["runs", run, "--json"])).stdout)).toMatchObject([
      { value },
    ]);
  }
  for (const name of SKILLS) expect(JSON.stringify(project.requests.codex[0])).toContain(name);
});

test.each(SKILLS)("the commands and flags in the prose of %s exist", (name) => {
  const quoted = skillPage(name).text.match(/(?<=`)(awf [a-z]|--)[^`\n]*(?=`)/g) ?? [];
  const unknown = quoted.filter((words) => {
    const named = /^awf (\w+)/.exec(words)?.[1];
    const commands = named ? [COMMANDS[named]] : Object.values(COMMANDS);
    const flags = (words.match(/(?<=--)[a-z-]+/g) ?? []).map((flag) =>
      flag.replace(/-(.)/g, (_, letter) => letter.toUpperCase()),
    );
    return !commands.some((it) => it && flags.every((flag) => flag in it.parameters));
  });
  expect(quoted.length).toBeGreaterThan(5);
  expect(unknown).toEqual([]);
});

test.each(SKILLS)("%s opens with the front matter that agents read", (name) => {
  const front = new RegExp(`^---\\nname: ${name}\\ndescription: [^:\\n]{1,1024}\\n---\\n`);
  expect(skillPage(name).text).toMatch(front);
});
