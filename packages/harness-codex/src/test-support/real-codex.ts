import { mkdir, mkdtemp, realpath, rm } from "node:fs/promises";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import {
  createPaneOwner,
  createProcessOwner,
  type HarnessProcess,
  type Session,
  type SessionOptions,
  type TurnEvent,
  type TurnOptions,
} from "@awf/harness";
import {
  type ModelRequest,
  prepareCodexHome,
  type Script,
  startScriptedModel,
} from "@awf/scripted-model";
import { execa } from "execa";
import { assert, onTestFinished } from "vitest";
import { codex } from "../index.ts";

const MODULES = fileURLToPath(new URL("../../../../node_modules", import.meta.url));

export const PINNED_PATH = [join(MODULES, ".bin"), dirname(process.execPath), "/usr/bin:/bin"].join(
  delimiter,
);

export const PLACEMENTS = ["headless", "pane"] as const;
type Placement = (typeof PLACEMENTS)[number];

/** One pixel, in base 64. */
export const GIF = "R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7";

export function isSubAgent({ body }: ModelRequest): boolean {
  return JSON.stringify(body.client_metadata).includes('"x-openai-subagent"');
}

/** The pinned codex in a scratch home, with a git repository to work in and `script` as its model. */
export async function realCodex(
  script: Script,
  settings: { config?: (root: string) => string; retries?: number; placement?: Placement } = {},
) {
  // Not /tmp, all of which codex's sandbox lets a command write to.
  const root = await realpath(await mkdtemp("/var/tmp/awf-codex-"));
  const home = join(root, "home");
  const cwd = join(root, "project");
  const channel = join(root, "channel");
  const bin = join(root, "bin");
  const scratch = join(root, "scratch");
  await Promise.all([cwd, channel, bin, scratch, join(root, "cache")].map((path) => mkdir(path)));
  const model = await startScriptedModel(script);
  const env = {
    ...(await prepareCodexHome(home, model, { ...settings, config: settings.config?.(root) })),
    PATH: [bin, PINNED_PATH].join(delimiter),
    AWF_CHANNEL: channel,
    DEPLOY_TOKEN: "invented-token",
  };
  await execa("git", ["init", "-q"], { cwd, env, extendEnv: false });

  const owner = createProcessOwner({ token: root });
  const paneOwner = createPaneOwner({
    token: root,
    socket: join(root, "tmux"),
    env: { PATH: process.env.PATH },
  });
  onTestFinished(async () => {
    await Promise.all([owner.endAll(), paneOwner.endAll()]);
    await rm(root, { recursive: true, force: true });
    await model.close();
  });

  const processes: HarnessProcess[] = [];
  /** What awf may keep or show: the command lines, and the lines of the transcript. */
  const exposed: string[] = [];
  const warnings: string[] = [];
  const optionsWith = (options: Partial<SessionOptions> = {}): SessionOptions => ({
    cwd,
    env,
    channel,
    scratch,
    permissions: { level: "workspace", write: [], network: false },
    skills: [],
    signal: new AbortController().signal,
    spawn(...args) {
      const child = owner.spawner({ cwd, env })(...args);
      processes.push(child);
      exposed.push(...args[1]);
      async function* lines() {
        for await (const line of child.lines) {
          exposed.push(line);
          yield line;
        }
      }
      return { ...child, lines: lines() };
    },
    warn: (message) => void warnings.push(message),
    ...options,
  });
  async function open(
    changes?: Partial<SessionOptions>,
    placement = settings.placement,
  ): Promise<Session> {
    const options = optionsWith(changes);
    if (placement !== "pane") return codex.open(options);
    assert(codex.openInPane);
    return codex.openInPane({
      onSignOfLife() {},
      onPrompt() {},
      ...options,
      async startPane(...command) {
        const pane = await paneOwner.starter({ cwd, env, name: "agent" })(...command);
        exposed.push(...command[1]);
        return { ...pane, record: (lines) => void exposed.push(...lines) };
      },
    });
  }
  const seen = { processes, exposed, warnings };
  return { root, home, cwd, channel, bin, env, model, ...seen, open, optionsWith };
}

/** Runs a turn, and holds it to the contract: one ending, which comes last. */
export async function runTurn(
  session: Session,
  prompt: string,
  signal = new AbortController().signal,
  onEvent?: (event: TurnEvent) => unknown,
  options?: TurnOptions,
) {
  const progress: TurnEvent[] = [];
  for await (const event of session.turn(prompt, signal, options)) {
    progress.push(event);
    await onEvent?.(event);
  }
  const last = progress.pop();
  if (last?.kind !== "ending" || progress.some(({ kind }) => kind === "ending")) {
    throw new Error(`Not exactly one ending: ${JSON.stringify([...progress, last])}`);
  }
  return { progress, ending: last.ending, usage: last.usage, compacted: last.compacted };
}
