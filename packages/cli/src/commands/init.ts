import { constants, copyFileSync, mkdirSync, readdirSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { configFileIn } from "@awf/client/coordinator";
import { AwfError, messageOf } from "@awf/core";
import { shellWords } from "@awf/core/internal";
import { TEMPLATES } from "../backlog/backlog-copy.ts";
import { loadingHere } from "../loading/loading-here.ts";
import { stdout } from "../terminal/output.ts";

// The path is relative to the built bundle, whose files are all in `dist`.
const SKILLS = fileURLToPath(new URL("../skills", import.meta.url));

type Template = "hello" | "backlog" | "pr";

const STARTERS: Record<Template, { files: string[]; next: string[] }> = {
  hello: {
    files: ["hello.ts", "hello.test.ts", "hello.rehearsal.ts"],
    next: [
      "Try it with no login:  awf run hello.ts --rehearse hello.rehearsal.ts",
      "Run it on your own:    awf run hello.ts -- --runtime claude",
    ],
  },
  backlog: {
    files: ["backlog.ts", "backlog.test.ts"],
    next: [
      "Run it:                awf run backlog.ts -- --task 'Fix the login' --check 'npm test'",
    ],
  },
  pr: {
    files: ["pr.ts", "pr.test.ts"],
    next: [
      `Start a run:           awf emit --target pr.ts --id 42 opened '{"branch":"fix-login"}'`,
    ],
  },
};

/** claude looks in the first; codex, pi and cursor in the second. */
const SKILL_FOLDERS = [".claude/skills", ".agents/skills"];

interface InitOptions {
  readonly cwd?: string;
  readonly template?: Template;
  readonly skills?: boolean;
}

export async function init({
  cwd = process.cwd(),
  template,
  skills,
}: InitOptions): Promise<number> {
  if (skills && template) throw new AwfError("usage", "Give --skills or --template, not both.");
  if (skills) installSkills(cwd);
  else await writeStarter(cwd, template);
  return 0;
}

async function writeStarter(project: string, template: Template = "hello"): Promise<void> {
  const { files, next } = STARTERS[template];
  for (const name of files) install(join(TEMPLATES, name), project, name);
  await configure(project);
  stdout.lines([
    "",
    ...(resolve(project) === process.cwd()
      ? []
      : [`Go there:              ${shellWords(["cd", project])}`]),
    ...next,
    "Test it:               npx vitest run   (needs vitest, @awf/workflow and @awf/testing)",
    "Teach your agent awf:  awf init --skills",
  ]);
}

/**
 * Writes a configuration that puts worktrees outside the project, away from the project's own
 * tools.
 */
async function configure(project: string): Promise<void> {
  const file = configFileIn(project);
  if (file === undefined) {
    install(join(TEMPLATES, "awf.config.ts"), project, "awf.config.ts");
    return;
  }
  const { loadConfig } = await import("@awf/runner/internal");
  // If the configuration does not load, `awf run` will report that.
  const settings = await loadConfig(project, loadingHere()).catch(() => undefined);
  stdout.lines([
    `· kept ${basename(file)}, which is already there`,
    ...(settings?.worktrees?.root
      ? []
      : [
          '! To keep worktrees out of the project, add to it: worktrees: { root: "~/.awf/worktrees" }',
        ]),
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

/**
 * Copies a file unless the target exists, and prints what it did. Returns whether it wrote the
 * file.
 */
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
