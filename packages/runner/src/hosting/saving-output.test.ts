import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { openRecord } from "@awf/client/coordinator";
import { type Change, RunRecord, type Store } from "@awf/core";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratchFolder } from "../test-support/scratch-folder.ts";
import { savingOutput } from "./saving-output.ts";

/** A run in its first attempt. `onAppend` is called as each later change reaches the store. */
async function running(onAppend: (output: () => unknown, change: Change) => void = () => {}) {
  const { dir, home } = await scratchFolder({});
  vi.stubEnv("AWF_HOME", home);
  onTestFinished(() => void vi.unstubAllEnvs());
  const store = await openRecord(dir, { create: true });
  onTestFinished(() => store.close());
  const file = join(dir, "w/1/output.json");
  const output = () => (existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : undefined);
  const watched = {
    read: (ref, after) => store.read(ref, after),
    async append(change) {
      if (change.position > 0) onAppend(output, change);
      return store.append(change);
    },
  } as Store;
  const saving = savingOutput(watched, join(dir, "w/1"), () => record.state);
  const record: RunRecord = new RunRecord(saving, "w/1", Date.now);
  await record.submit({ type: "start-attempt", launch: { file: "w.ts", cwd: dir, args: null } });
  return { record, output, store };
}

const COMPLETE = {
  type: "end-attempt",
  attempt: 1,
  ending: { outcome: "completed", value: 7 },
} as const;

test("output.json is whole before the ending is in the record", async () => {
  const seen: unknown[] = [];
  const { record } = await running((output) => void seen.push(output()));
  await record.submit(COMPLETE);
  expect(seen).toEqual([
    { v: 1, ref: "w/1", attempt: 1, outcome: "completed", value: 7, usage: record.state.usage },
  ]);
});

test("an ending that loses to another writer leaves no file", async () => {
  const { record, output, store } = await running();
  const other = new RunRecord(store, "w/1", Date.now);
  await other.catchUp();
  await other.submit({ type: "mark-interrupted", of: 1 });
  expect((await record.submit(COMPLETE)).refusal).toBeDefined();
  expect(output()).toBeUndefined();
});

test("an ending that the store cannot take leaves the earlier attempt's file", async () => {
  const { record, output } = await running((_output, { summary }) => {
    if (summary.status === "completed") throw new Error("The disk is full.");
  });
  await record.submit({ ...COMPLETE, ending: { outcome: "failed", reason: "No." } });
  const launch = { file: "w.ts", cwd: "/", args: null };
  await record.submit({ type: "start-attempt", launch, later: { how: "continue" } });
  await expect(record.submit({ ...COMPLETE, attempt: 2 })).rejects.toThrow("full");
  expect(output()).toMatchObject({ attempt: 1, outcome: "failed" });
});
