import { constants, copyFileSync, mkdirSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { AwfError, messageOf } from "@awf/core";
import { stdout } from "../terminal/output.ts";

// Relative to the bundle, which is flat.
const TEMPLATES = fileURLToPath(new URL("../templates", import.meta.url));
const SKILLS = fileURLToPath(new URL("../skills", import.meta.url));

const FILES = ["hello.ts", "hello.test.ts", "hello.rehearsal.ts"];
/** claude looks in the first; codex, pi and cursor in the second. */
const SKILL_FOLDERS = [".claude/skills", ".agents/skills"];

interface InitOptions {
  readonly cwd?: string;
  readonly skills?: boolean;
}

export async function init({ cwd = process.cwd(), skills }: InitOptions): Promise<number> {
  if (skills) installSkills(cwd);
  else writeFirstWorkflow(cwd);
  return 0;
}

function writeFirstWorkflow(project: string): void {
  for (const name of FILES) install(join(TEMPLATES, name), project, name);
  stdout.lines([
    "",
    "Try it with no login:  awf run hello.ts --rehearse hello.rehearsal.ts",
    "Run it on your own:    awf run hello.ts -- --runtime claude",
    "Test it:               npx vitest run   (needs vitest, @awf/workflow and @awf/testing)",
    "Teach your agent awf:  awf init --skills",
  ]);
}

function installSkills(project: string): void {
  const files = readdirSync(SKILLS).map((skill) => join(skill, "SKILL.md"));
  const written = SKILL_FOLDERS.flatMap((folder) =>
    files.map((file) => install(join(SKILLS, file), project, join(folder, file))),
  );
  stdout.lines([
    "",
    "Start claude, codex, pi or cursor here, and ask it to write a workflow or to coordinate a run.",
    ...(written.includes(false) ? ["To update a skill, delete it and run this again."] : []),
  ]);
}

/** Never overwrites. Says what it did, and gives whether it wrote. */
function install(source: string, project: string, name: string): boolean {
  const target = join(project, name);
  try {
    mkdirSync(dirname(target), { recursive: true });
    copyFileSync(source, target, constants.COPYFILE_EXCL);
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (code !== "EEXIST" || syscall !== "copyfile") {
      const next = "Choose a folder that you can write, with --cwd.";
      throw new AwfError("unwritable", `${name} was not written: ${messageOf(error)}. ${next}`);
    }
    stdout.lines([`· kept ${name}, which is already there`]);
    return false;
  }
  stdout.lines([`✓ wrote ${name}`]);
  return true;
}
