import { randomUUID } from "node:crypto";
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { join } from "node:path";
import {
  type Answer,
  createProcessOwner,
  type Session,
  type SessionOptions,
  type TurnOptions,
} from "@awf/harness";
import type { Setup } from "@awf/harness/conformance";
import { type ModelRequest, type Script, say } from "@awf/scripted-model";
import { expect, onTestFinished } from "vitest";

export const WORKSPACE = { level: "workspace", write: [], network: false } as const;

/** Call it inside a test: the folders, the model and the processes go when the test ends. */
export async function startBench(
  setUp: (script: Script, home: string) => Promise<Setup>,
  script: Script = () => say("ok"),
) {
  // Not in the temp folder, which codex's sandbox leaves open.
  const root = realpathSync(mkdtempSync("/var/tmp/awf-acp-"));
  const folder = (name: string) => {
    mkdirSync(join(root, name));
    return join(root, name);
  };
  const requests: ModelRequest[] = [];
  const { env, close } = await setUp((request) => {
    requests.push(request);
    return script(request);
  }, folder("home"));
  const owner = createProcessOwner({ token: randomUUID() });
  onTestFinished(async () => {
    await owner.endAll();
    await close();
    rmSync(root, { recursive: true, force: true, maxRetries: 5 });
  });

  const [project, channel, scratch] = [folder("project"), folder("channel"), folder("scratch")];
  const transcript = join(root, "transcript");
  const warnings: string[] = [];
  const options = ({
    cwd = project,
    ...changes
  }: Partial<SessionOptions> = {}): SessionOptions => ({
    cwd,
    env,
    channel,
    scratch,
    permissions: WORKSPACE,
    skills: [],
    spawn: owner.spawner({ cwd, env, transcript }),
    signal: new AbortController().signal,
    warn: (message) => warnings.push(message),
    ...changes,
  });
  return { options, folder, requests, warnings, transcript };
}

/** Runs a turn. It gives `answer` to each request, or with none interrupts at the first. */
export async function run(
  session: Session,
  prompt: string,
  answer?: Answer,
  options?: TurnOptions,
) {
  const stop = new AbortController();
  const asked: object[] = [];
  let text = "";
  for await (const event of session.turn(prompt, stop.signal, options)) {
    if (event.kind === "ending") return { ...event, asked, text };
    if (event.kind === "text") text += event.text;
    if (!("id" in event)) continue;
    const { id, kind: _, ...request } = event;
    asked.push(request);
    if (answer) expect(await session.answer?.(id, answer)).toBe(true);
    else stop.abort();
    expect(await session.answer?.(id, { kind: "allow" }), "a second answer").toBe(false);
  }
  throw new Error("The turn had no ending.");
}
