import { randomUUID } from "node:crypto";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import {
  createPaneOwner,
  createProcessOwner,
  type Environment,
  type Pane,
  type Session,
  type SessionOptions,
  type TurnEvent,
  type TurnOptions,
} from "@awf/harness";
import { prepareClaudeHome, type Script, startScriptedModel } from "@awf/scripted-model";
import { assert, expect, onTestFinished } from "vitest";
import { claude } from "../index.ts";

const PINNED = fileURLToPath(new URL("../../../../node_modules/.bin", import.meta.url));

const QUEUED = /"type":"command_lifecycle".*"state":"queued"/g;

export const PLACEMENTS = ["headless", "in a pane"] as const;

export const PINNED_PATH = [PINNED, dirname(process.execPath), "/usr/bin", "/bin"].join(":");

/** The pinned claude in a scratch home, talking to `script`. */
export async function scratchClaude(script: Script, extraEnv: Environment = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "awf-adapter-")));
  const [home, cwd, channel, bin, scratch] = ["home", "work", "channel", "bin", "scratch"].map(
    (name) => {
      mkdirSync(join(root, name));
      return join(root, name);
    },
  );
  const model = await startScriptedModel(script);
  const owner = createProcessOwner({ token: randomUUID() });
  const panes = createPaneOwner({ token: root, socket: join(root, "tmux"), env: process.env });
  onTestFinished(async () => {
    await Promise.all([owner.endAll(), panes.endAll()]);
    await model.close();
    rmSync(root, { recursive: true, force: true });
  });
  const env = {
    ...(await prepareClaudeHome(home, model, { trusted: [cwd] })),
    PATH: `${bin}:${PINNED_PATH}`,
    // Where claude keeps the output of tasks, and the sockets by which sessions reach each other.
    CLAUDE_CODE_TMPDIR: root,
    XDG_RUNTIME_DIR: root,
    ...extraEnv,
  };
  const transcript = join(root, "transcript");
  const spawn = owner.spawner({ cwd, env, transcript });
  const { signal } = new AbortController();
  const permissions = { level: "workspace", write: [], network: false } as const;
  const seen = { warnings: [] as string[], signsOfLife: 0 };
  const options = {
    cwd,
    env,
    channel,
    scratch,
    permissions,
    skills: [],
    spawn,
    signal,
    warn: (message: string) => void seen.warnings.push(message),
    onSignOfLife: () => void seen.signsOfLife++,
  } satisfies SessionOptions;

  const open = (changes: Partial<SessionOptions> = {}) => claude.open({ ...options, ...changes });

  async function openInPane(changes: Partial<SessionOptions> = {}) {
    let pane: Pane | undefined;
    const session = await claude.openInPane?.({
      ...options,
      ...changes,
      async startPane(...command) {
        pane = await panes.starter({ name: "agent", cwd, env, transcript })(...command);
        return pane;
      },
      onPrompt() {},
    });
    assert(session && pane);
    return { session, pane };
  }

  return {
    root,
    home,
    cwd,
    channel,
    env,
    model,
    options,
    seen,
    transcript: () => readFileSync(transcript, "utf8"),
    /** Resolves once headless claude has queued this many messages, prompts and steering alike. */
    async queued(count: number) {
      const queuedSoFar = () => readFileSync(transcript, "utf8").match(QUEUED)?.length;
      await expect.poll(queuedSoFar, { timeout: 60_000 }).toBe(count);
    },
    open,
    openInPane,
    async openAt(
      placement: (typeof PLACEMENTS)[number],
      changes: Partial<SessionOptions> = {},
    ): Promise<Session> {
      return placement === "headless" ? open(changes) : (await openInPane(changes)).session;
    },
    /** Writes the user's own settings. */
    configure(settings: object, name = "settings.json") {
      mkdirSync(join(home, ".claude"), { recursive: true });
      writeFileSync(join(home, ".claude", name), JSON.stringify(settings));
    },
    /** Puts a shell script first on the `PATH`. */
    install: (name: string, body: string) =>
      writeFileSync(join(bin, name), `#!/bin/sh\n${body}\n`, { mode: 0o755 }),
  };
}

export async function runTurn(
  session: Session,
  prompt: string,
  signal = new AbortController().signal,
  onEvent?: (event: TurnEvent) => unknown,
  options?: TurnOptions,
) {
  const events = [];
  for await (const event of session.turn(prompt, signal, options)) {
    events.push(event);
    await onEvent?.(event);
  }
  const last = events.pop();
  assert(last?.kind === "ending" && events.every(({ kind }) => kind !== "ending"));
  return { events, ending: last.ending, usage: last.usage, compacted: last.compacted };
}

export function promptsIn(request: Parameters<Script>[0] | undefined) {
  return request?.conversation
    .filter(({ kind }) => kind === "prompt")
    .map(({ text }) => text.trim());
}
