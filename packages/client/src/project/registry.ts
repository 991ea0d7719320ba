import { existsSync, mkdirSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { namesIn, replaceFile } from "@awf/files/internal";
import { awfHome, defaultRunRoot, projectAbove } from "./folders.ts";

// The registry is a set of small files under awf's home. With one file for each fact, it needs no
// lock. Each folder maps one path to a text:
// - `records/`: a run root, to itself, which lists every record.
// - `projects/`: a project, to the run root that its configuration names.
// - `owners/`: a run root, to the folder that its latest run started in.
// - `stores/`: a run root, to the project whose configuration names a store for it.
// - `configs/`: a project, to whether its configuration names a store.

export interface Registration {
  /** The project's folder. */
  readonly cwd: string;
  /** The record that a run was started in. */
  readonly runRoot: string;
  /** The run root that the project's configuration names, if it does. */
  readonly configured?: string;
}

/** Lets commands find the record from any folder, and without running the configuration. */
export function register({ cwd, runRoot, configured }: Registration): void {
  writePointer(pointerFor("records", runRoot), canonical(runRoot));
  writePointer(pointerFor("owners", runRoot), cwd);
  if (configured === undefined) rmSync(pointerFor("projects", cwd), { force: true });
  else writePointer(pointerFor("projects", cwd), configured);
}

export function recordIsRegistered(runRoot: string): boolean {
  return readPointer(pointerFor("records", runRoot)) !== undefined;
}

/** The run root of the project in `cwd`, as of the last run started there. */
export function projectRunRoot(cwd: string): string {
  return readPointer(pointerFor("projects", cwd)) ?? defaultRunRoot(cwd);
}

/**
 * Notes which project names a store for `runRoot`, or that none does. A cache, so it never throws.
 */
export function registerStore(runRoot: string, project: string | undefined): void {
  try {
    if (project === undefined) rmSync(pointerFor("stores", runRoot), { force: true });
    else writePointer(pointerFor("stores", runRoot), project);
  } catch {
    // The store is then found from the project's folder.
  }
}

export function storeProject(runRoot: string): string | undefined {
  return readPointer(pointerFor("stores", runRoot));
}

export function readConfigNote(project: string): string | undefined {
  return readPointer(pointerFor("configs", project));
}

export function writeConfigNote(project: string, note: string): void {
  writePointer(pointerFor("configs", project), note);
}

/** Every run root that awf has started a run in, but `except`. Some may be gone. */
export function registeredRunRoots(except?: string): string[] {
  const folder = join(awfHome(), "records");
  // A name with a dot is a file that is still being written.
  const names = namesIn(folder).filter((name) => !name.includes("."));
  const roots = names.flatMap((name) => readPointer(join(folder, name)) ?? []).map(canonical);
  const own = except && canonical(except);
  return [...new Set(roots)].filter((root) => root !== own).sort();
}

/** Every record that is still there, with the folder of its project. */
export function registeredRecords(): { runRoot: string; project: string }[] {
  return registeredRunRoots().flatMap((runRoot) => {
    const shared = storeProject(runRoot);
    const usual = projectAbove(runRoot) ?? runRoot;
    const project = shared ?? readPointer(pointerFor("owners", runRoot)) ?? usual;
    return existsSync(shared ?? runRoot) ? { runRoot, project } : [];
  });
}

/**
 * The folder for the homes of a run's sandboxed agents. Each has a login, so it is outside the
 * project.
 */
export function sandboxHomes(runRoot: string, ref: string): string {
  return join(pointerFor("homes", runRoot), ref);
}

function pointerFor(
  kind: "records" | "owners" | "projects" | "homes" | "stores" | "configs",
  path: string,
): string {
  // FNV-1a, since loading node:crypto would slow every command.
  let hash = 0xcbf29ce484222325n;
  for (const byte of Buffer.from(canonical(path))) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  }
  return join(awfHome(), kind, hash.toString(16));
}

function readPointer(file: string): string | undefined {
  // Most are missing, and an error costs many times this look.
  if (!existsSync(file)) return undefined;
  try {
    return readFileSync(file, "utf8") || undefined;
  } catch {
    return undefined;
  }
}

function writePointer(file: string, path: string): void {
  if (readPointer(file) === path) return;
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  replaceFile(file, path, { flush: true });
}

/**
 * The path as the registry knows it. Unlike `realPath`, this leaves a missing path's symlinks
 * unresolved. It must stay so, because the names of the registry's files are made from it.
 */
export function canonical(path: string): string {
  try {
    return realpathSync(path);
  } catch {
    return resolve(path);
  }
}
