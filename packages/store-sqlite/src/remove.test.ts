import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type AttemptCommand, RunRecord, type Store } from "@awf/core";
import { expect, onTestFinished, test } from "vitest";
import { openStore } from "./index.ts";

async function scratchStore() {
  const root = mkdtempSync(join(tmpdir(), "awf-store-"));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const store = await openStore(root, { create: true });
  onTestFinished(() => store.close());
  return store;
}

/** A run with an open question to a participant. */
async function asking(store: Store, ref: string) {
  const record = new RunRecord(store, ref, Date.now);
  await record.submit({ type: "start-attempt", launch: { file: "/w.ts", cwd: "/", args: null } });
  const agent = "a";
  const commands: AttemptCommand[] = [
    { type: "open-agent", agent, runtime: { harness: "h", resumes: true } },
    { type: "connect", participant: "lead", labels: {} },
    { type: "allow", from: agent, to: "lead", both: true, purpose: "Ask." },
    { type: "start-operation", agent, task: { step: "s", hash: "h", prompt: "Go." } },
    { type: "start-turn", agent, kind: "first", session: { id: "s1", cwd: "/" } },
    { type: "send", agent, turn: "a:1", peer: "lead", text: "Ship?", asks: { options: [] } },
  ];
  for (const command of commands) await record.submit({ ...command, attempt: 1 });
  return record;
}

const refs = (rows: readonly { ref: string }[]) => [...new Set(rows.map(({ ref }) => ref))];

test("a removed run leaves every index, and the others stay", async () => {
  const store = await scratchStore();
  const { position } = (await asking(store, "w/1")).state;
  await asking(store, "w/2");
  expect(await store.remove("w/1", position)).toBe(true);
  expect(await store.read("w/1", 0)).toEqual([]);
  expect(await store.read("w/2", 0)).toHaveLength(position);
  expect(refs(await store.runs())).toEqual(["w/2"]);
  expect(refs(await store.openQuestions())).toEqual(["w/2"]);
  expect(refs(await store.inbox({ after: 0, limit: 99 }))).toEqual(["w/2"]);
});

test("a run that has moved on, or is not there, is not removed", async () => {
  const store = await scratchStore();
  const record = await asking(store, "w/a");
  const { position } = record.state;
  expect(await store.remove("w/A", position)).toBe(false);
  expect(await store.remove("w/b", 0)).toBe(false);
  await record.submit({ type: "log", message: "more", attempt: 1 });
  expect(await store.remove("w/a", position)).toBe(false);
  expect(await store.read("w/a", 0)).toHaveLength(position + 1);
});

test("the ref is free again, its sequence numbers are not, and an old writer is refused", async () => {
  const store = await scratchStore();
  const old = await asking(store, "w/1");
  const head = await store.head();
  await store.remove("w/1", old.state.position);
  expect(await store.head()).toBe(head);
  await expect(old.submit({ type: "log", message: "late", attempt: 1 })).rejects.toThrow(
    "no longer holds the run w/1",
  );

  await asking(store, "w/1");
  const all = await store.inbox({ after: 0, limit: 99 });
  expect(all).not.toEqual([]);
  expect(await store.inbox({ after: head, limit: 99 })).toEqual(all);
  expect(await store.openQuestions()).toHaveLength(1);
});
