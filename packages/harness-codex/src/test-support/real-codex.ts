import { mkdir, mkdtemp, realpath, rm } from "node:fs/promises";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import {
  createProcessOwner,
  type HarnessProcess,
  type Session,
  type SessionOptions,
  type TurnEvent,
} from "@awf/harness";
import { prepareCodexHome, type Script, startScriptedModel } from "@awf/scripted-model";
import { execa } from "execa";
import { onTestFinished } from "vitest";
import { codex } from "../index.ts";

const MODULES = fileURLToPath(new URL("../../../../node_modules", import.meta.url));

export const PINNED_PATH = [join(MODULES, ".bin"), dirname(process.execPath), "/usr/bin:/bin"].join(
  delimiter,
);

/** The pinned codex in a scratch home, with a git repository to work in and `script` as its model. */
export async function realCodex(
  script: Script,
  settings: { config?: (root: string) => string; retries?: number } = {},
) {
  // Not /tmp, all of which codex's sandbox lets a command write to.
  const root = await realpath(await mkdtemp("/var/tmp/awf-codex-"));
  const home = join(root, "home");
  const cwd = join(root, "project");
  const channel = join(root, "channel");
  const bin = join(root, "bin");
  await Promise.all([cwd, channel, bin, join(root, "cache")].map((path) => mkdir(path)));
  const model = await startScriptedModel(script);
  const env = {
    ...(await prepareCodexHome(home, model, { ...settings, config: settings.config?.(root) })),
    PATH: [bin, PINNED_PATH].join(delimiter),
    AWF_CHANNEL: channel,
    DEPLOY_TOKEN: "invented-token",
  };
  await execa("git", ["init", "-q"], { cwd, env, extendEnv: false });

  const owner = createProcessOwner({ token: root });
  onTestFinished(async () => {
    await owner.endAll();
    await rm(root, { recursive: true, force: true });
    await model.close();
  });

  const processes: HarnessProcess[] = [];
  const optionsWith = (options: Partial<SessionOptions> = {}): SessionOptions => ({
    cwd,
    env,
    channel,
    scratch: join(root, "cache"),
    permissions: { level: "workspace", write: [], network: false },
    skills: [],
    signal: new AbortController().signal,
    spawn(...args) {
      const child = owner.spawner({ cwd, env })(...args);
      processes.push(child);
      return child;
    },
    ...options,
  });
  const open = (options?: Partial<SessionOptions>) => codex.open(optionsWith(options));
  return { root, home, cwd, channel, bin, env, model, processes, open, optionsWith };
}

/** Runs a turn, and holds it to the contract: one ending, which comes last. */
export async function runTurn(
  session: Session,
  prompt: string,
  signal = new AbortController().signal,
  onEvent?: (event: TurnEvent) => unknown,
) {
  const progress: TurnEvent[] = [];
  for await (const event of session.turn(prompt, signal)) {
    progress.push(event);
    await onEvent?.(event);
  }
  const last = progress.pop();
  if (last?.kind !== "ending" || progress.some(({ kind }) => kind === "ending")) {
    throw new Error(`Not exactly one ending: ${JSON.stringify([...progress, last])}`);
  }
  return { progress, ending: last.ending, usage: last.usage };
}
