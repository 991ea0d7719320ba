import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { messageOf } from "@awf/core";
import { type Environment, runCommand } from "@awf/harness";
import { openSandbox } from "./open-sandbox.ts";
import { findTools } from "./requirements.ts";

const TIMEOUT_MS = 60_000;
const LONGEST_CAUSE = 400;
/**
 * Checks the proxy through which an agent reaches its model. It names no host, and any answer will
 * do.
 */
const CALL_PROXY = `
  require("node:http")
    .get(process.env.HTTP_PROXY, () => process.exit(0))
    .on("error", ({ code }) => {
      console.error("its network proxy does not answer (" + code + "). On Linux, check that socat runs");
      process.exit(1);
    });`;

/**
 * Why this machine cannot make a sandbox. Empty when it can. Starts trial sandboxes to find out, in
 * which each of `programs` must answer `--version`. Never throws.
 */
export async function sandboxLacks(
  env: Environment,
  programs: readonly string[] = [],
): Promise<readonly string[]> {
  const { lacks } = await findTools(env);
  if (lacks.length > 0) return lacks;
  const [own, ...failures] = await Promise.all([
    failureOf(process.execPath, ["-e", CALL_PROXY], env),
    ...programs.map((program) => failureOf(program, ["--version"], env)),
  ]);
  if (own !== undefined) return [`it does not work: ${own}`];
  return programs.flatMap((program, at) =>
    failures[at] === undefined ? [] : `${basename(program)} does not start in it: ${failures[at]}`,
  );
}

/** Runs a program as an agent's harness would be run, with nothing granted. */
async function failureOf(
  program: string,
  args: readonly string[],
  env: Environment,
): Promise<string | undefined> {
  let root: string | undefined;
  try {
    root = await mkdtemp(join(tmpdir(), "awf-trial-"));
    const cwd = join(root, "project");
    await mkdir(cwd);
    const sandbox = await openSandbox({
      cwd,
      project: cwd,
      env,
      program,
      grant: {},
      home: join(root, "home"),
      folder: join(root, "sandbox"),
      gitFolders: [],
      hidden: [],
      guarded: [],
      settings: [],
    });
    const start = await sandbox.prepare({ needs: { domains: [], files: {} }, read: [], write: [] });
    const wrapped = start.wrap({ command: program, args, env: { ...env, ...start.env } });
    const options = { cwd, env: wrapped.env, timeoutMs: TIMEOUT_MS };
    const { failure } = await runCommand(wrapped.command, wrapped.args, options);
    return failure && oneLine(failure);
  } catch (error) {
    return oneLine(messageOf(error));
  } finally {
    if (root !== undefined) await rm(root, { recursive: true, force: true }).catch(() => undefined);
  }
}

function oneLine(output: string): string {
  const line = output.replace(/\s*\n\s*/g, "; ").replace(/\.$/, "");
  return line.length > LONGEST_CAUSE ? `${line.slice(0, LONGEST_CAUSE)}…` : line;
}
