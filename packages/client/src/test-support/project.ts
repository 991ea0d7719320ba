import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type AttemptCommand, type AttemptProcess, type Launch, RunRecord } from "@awf/core";
import { openStore } from "@awf/store-sqlite";
import { execaNode } from "execa";
import { expect, onTestFinished } from "vitest";
import { defaultRunRoot } from "../coordinator.ts";

export function scratchFolder() {
  const cwd = mkdtempSync(join(tmpdir(), "awf-"));
  onTestFinished(() => rmSync(cwd, { recursive: true, force: true }));
  return cwd;
}

/** A run whose agent `scout` is in a turn, with a route to the participant `lead`. */
export async function startRun(
  cwd: string,
  ref: string,
  process?: AttemptProcess,
  events?: Launch["events"],
) {
  const store = await openStore(defaultRunRoot(cwd), { create: true });
  onTestFinished(() => store.close());
  const record = new RunRecord(store, ref, Date.now);
  const agent = "scout";
  const submit = async (...commands: AttemptCommand[]) => {
    const decisions = commands.map((command) => record.submit({ ...command, attempt: 1 }));
    for (const { refusal } of await Promise.all(decisions)) expect(refusal).toBeUndefined();
  };
  const connect = (participant: string) =>
    submit(
      { type: "connect", participant, labels: {} },
      { type: "allow", from: agent, to: participant, both: true, purpose: "Ask." },
    );
  const message = { type: "send", agent, turn: "scout:1", peer: "lead" } as const;

  await record.submit({
    type: "start-attempt",
    launch: { file: "w.ts", cwd, args: null, events },
    process,
  });
  await submit(
    { type: "open-agent", agent, runtime: { harness: "h", resumes: true } },
    { type: "start-operation", agent, task: { step: "s", hash: "h", prompt: "Go." } },
    { type: "start-turn", agent, kind: "first", session: { id: "s1", cwd } },
  );
  await connect("lead");
  return {
    store,
    record,
    submit,
    connect,
    say: (text: string, peer = "lead") => submit({ ...message, text, peer }),
    ask: (text: string, timeoutAt?: number) =>
      submit({ ...message, text, asks: { options: [], timeoutAt } }),
    fail: () => submit({ type: "end-attempt", ending: { outcome: "failed", reason: "threw" } }),
  };
}

/** A real process behind a real socket. Needs the build. */
export async function spawnAttempt(home: string) {
  const child = execaNode(new URL("attempt.mjs", import.meta.url), [home], {
    reject: false,
    nodeOptions: [],
  });
  const kill = async () => {
    child.kill("SIGKILL");
    await child;
  };
  onTestFinished(kill);
  const [line] = await Promise.race([
    once(child.stdout, "data"),
    child.then(({ stderr }) => Promise.reject(new Error(stderr))),
  ]);
  return { process: JSON.parse(String(line)) as AttemptProcess, child, kill };
}

export async function collect<Item>(items: AsyncIterable<Item>) {
  const all: Item[] = [];
  for await (const item of items) all.push(item);
  return all;
}
