import { existsSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { AwfError, messageOf } from "@awf/core";
import { shellWords } from "@awf/core/internal";
import { type Agent, detect, LOCKS, resolveCommand } from "package-manager-detector";
import { readText } from "../loading/read-text.ts";

export interface FoundCommand {
  /** A line for the shell, to run in the project's folder. */
  readonly command: string;
  /** The file that the command was inferred from, relative to the project's folder. */
  readonly from: string;
}

export interface Project {
  readonly cwd: string;
  /** The repository's top folder. Nothing above it is in a worktree. */
  readonly top: string;
  /** Whether a worktree will have this file. */
  isCommitted(path: string): Promise<boolean>;
}

/** What `npm init` writes, which always fails. */
const PLACEHOLDER = /no test specified/;

/** The `test` script of the nearest package that has one. */
export async function findCheck(project: Project): Promise<FoundCommand | undefined> {
  for (const file of await committed(project, ["package.json"])) {
    const script = manifestIn(file).scripts?.test;
    if (typeof script !== "string" || script.trim() === "" || PLACEHOLDER.test(script)) continue;
    const agent = await managerOf(project);
    // `bun test` and `deno test` are test runners of their own, and ignore the script.
    const run = resolveCommand(agent, "run", ["test"]);
    if (!run) return undefined;
    const short = /^(?:npm|pnpm|yarn)$/.test(run.command);
    return found(project, file, [run.command, ...(short ? ["test"] : run.args)]);
  }
  return undefined;
}

/** The install command for the nearest lock file. The command never writes a lock file. */
export async function findSetup(project: Project): Promise<FoundCommand | undefined> {
  const agent = await managerOf(project);
  const names = Object.keys(LOCKS).filter(
    (name) => !name.includes("workspace") && agent.startsWith(LOCKS[name] ?? name),
  );
  const [lock] = await committed(project, names);
  const frozen = resolveCommand(agent, "frozen", []);
  if (lock && frozen) return found(project, lock, [frozen.command, ...frozen.args]);

  const install = WITHOUT_LOCK[agent];
  const manifests = await committed(project, ["package.json"]);
  const file =
    manifests.find((it) => manifestIn(it).workspaces) ??
    manifests.find((it) => {
      const { dependencies, devDependencies } = manifestIn(it);
      return Object.keys({ ...dependencies, ...devDependencies }).length > 0;
    });
  return file && install ? found(project, file, install) : undefined;
}

const WITHOUT_LOCK: Partial<Record<Agent, string[]>> = {
  npm: ["npm", "install", "--no-package-lock"],
  pnpm: ["pnpm", "install", "--no-lockfile"],
  yarn: ["yarn", "install", "--no-lockfile"],
  bun: ["bun", "install", "--no-save"],
};

async function managerOf({ cwd, top }: Project): Promise<Agent> {
  const detected = await detect({ cwd, stopDir: top });
  // Without a `packageManager` field, only `.yarnrc.yml` tells Yarn 2 and later from Yarn 1.
  const berry = detected?.agent === "yarn" && existsSync(join(top, ".yarnrc.yml"));
  return berry ? "yarn@berry" : (detected?.agent ?? "npm");
}

/** The committed files with these names, from the project's folder up to the top, nearest first. */
async function committed(project: Project, names: readonly string[]): Promise<string[]> {
  const files: string[] = [];
  for (let folder = project.cwd; ; folder = dirname(folder)) {
    for (const file of names.map((name) => join(folder, name)))
      if (existsSync(file) && (await project.isCommitted(file))) files.push(file);
    if (folder === project.top || folder === dirname(folder)) return files;
  }
}

function found({ cwd }: Project, file: string, words: readonly string[]): FoundCommand {
  const up = relative(cwd, dirname(file));
  return { command: `${up && `cd ${up} && `}${shellWords(words)}`, from: relative(cwd, file) };
}

interface Manifest {
  readonly scripts?: { readonly test?: unknown };
  readonly workspaces?: unknown;
  readonly dependencies?: object;
  readonly devDependencies?: object;
}

function manifestIn(file: string): Manifest {
  try {
    return JSON.parse(readText(file, file)) ?? {};
  } catch (error) {
    const next = "Fix it, or give --check and --setup.";
    throw new AwfError("usage", `${file} cannot be read: ${messageOf(error)}. ${next}`);
  }
}
