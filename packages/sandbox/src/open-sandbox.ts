import { mkdir, mkdtemp, realpath, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { delimiter, dirname, join } from "node:path";
import { pathFolders, trace } from "@awf/files/internal";
import { identitySettings, steeringFiles } from "@awf/git/internal";
import { type Environment, findExecutable } from "@awf/harness";
import { deferVariables } from "./deferred-variables.ts";
import type { Plan } from "./plan.ts";
import { policyOf } from "./policy.ts";
import { refusal } from "./refusal.ts";
import { findTools } from "./requirements.ts";
import type { Sandbox, SandboxOptions } from "./types.ts";

const PRIVATE = { recursive: true, mode: 0o700 };
/** Unset in the sandbox, because they would point programs back at the user's home. */
const USER_FOLDERS = ["CONFIG", "CACHE", "DATA", "STATE"].map((kind) => `XDG_${kind}_HOME`);

/**
 * Opens one agent's sandbox. Nothing stays running: each wrapped command starts its own sandbox
 * runtime, because that library holds one policy per process. Rejects if the sandbox cannot be made
 * as asked.
 */
export async function openSandbox(options: SandboxOptions): Promise<Sandbox> {
  const { programs, lacks } = await findTools(options.env);
  if (lacks.length > 0) throw refusal(`${lacks.join(". ")}.`);
  const resolve = createRequire(import.meta.url).resolve;
  const enter = resolve("@awf/sandbox/enter.js");
  // The runtime's `vendor` folder holds the program that applies the seccomp filter inside.
  const runtime = join(resolve("@anthropic-ai/sandbox-runtime/package.json"), "..", "vendor");
  const outside = [...programs, enter, runtime];
  // Keep the order of the user's PATH, so that the programs that were found are the ones that run.
  const folders = pathFolders(options.env).filter((it) => programs.map(dirname).includes(it));
  const path = [...new Set([...folders, "/usr/bin", "/bin"])].join(delimiter);
  const checkout = await steeringFiles({ cwd: options.project, env: options.env });
  const asked = { ...options, steering: checkout?.paths ?? [] };

  return {
    writable: policyOf(asked, outside).granted,
    checkout: checkout?.top,
    async prepare({ needs, read, write, cwd }) {
      const { granted: _granted, ...policy } = policyOf(asked, outside, [
        ...(needs.read ?? []),
        ...read,
      ]);
      await Promise.all([mkdir(options.home, PRIVATE), mkdir(options.folder, PRIVATE)]);
      const home = await realpath(options.home);
      const folder = await realpath(await mkdtemp(join(options.folder, "start-")));
      const seed = join(folder, "seed");
      const files = { ".gitconfig": await gitIdentity(options), ...needs.files };
      await writeSeed(seed, files);

      const plan: Plan = {
        ...policy,
        cwd: cwd === undefined ? policy.cwd : trace(cwd).real,
        read: [...policy.read, seed],
        write: [...policy.write, ...write.map((given) => trace(given).real), home],
        names: [...policy.names, ...write],
        domains: [...policy.domains, ...needs.domains],
        home,
        seed,
        stale: Object.keys(files),
      };
      const file = join(folder, "plan.json");
      await writeFile(file, JSON.stringify(plan));
      const unset = Object.fromEntries(USER_FOLDERS.map((name) => [name, undefined]));
      return {
        env: { ...unset, ...needs.env, HOME: home },
        wrap: ({ command, args, env }) => ({
          command: process.execPath,
          args: ["--", enter, file, command, ...args],
          env: deferVariables(env, path),
        }),
      };
    },
  };
}

/**
 * Writes the files for the agent's home. They are copied there from inside the sandbox, where a
 * symlink that the agent left in its home cannot lead out.
 */
async function writeSeed(seed: string, files: Environment): Promise<void> {
  await mkdir(seed);
  for (const [name, text] of Object.entries(files)) {
    if (text === undefined) continue;
    await mkdir(dirname(join(seed, name)), PRIVATE);
    await writeFile(join(seed, name), text, { mode: 0o600 });
  }
}

/** The user's name and address for commits, and nothing else of their git settings. */
async function gitIdentity({ cwd, env }: SandboxOptions): Promise<string> {
  const program = await findExecutable("git", env);
  const lines = program === undefined ? [] : await identitySettings({ cwd, env, program });
  return `[user]\n${lines.join("")}`;
}
