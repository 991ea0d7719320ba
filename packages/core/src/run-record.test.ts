import { expect, it, vi } from "vitest";
import type { Command } from "./commands.ts";
import type { Store } from "./contracts/store.ts";
import type { Entry } from "./entries.ts";
import { RunRecord } from "./run-record.ts";

const START: Command = { type: "start-attempt", launch: { file: "/w.ts", cwd: "/", args: null } };
const log = (message: string): Command => ({ type: "log", attempt: 1, message });

/** Two views of one run, over the only two methods that they use. */
function twoViews() {
  const stored: Entry[] = [];
  const append = vi.fn<Store["append"]>(async ({ position, entries }) => {
    if (position !== stored.length) return { kind: "conflict" };
    stored.push(...entries);
    return { kind: "appended" };
  });
  const read: Store["read"] = async (_, after) => stored.slice(after);
  const view = () => new RunRecord({ append, read } as unknown as Store, "w/1", () => 5);
  return { stored, append, mine: view(), theirs: view() };
}

it("decides again after a conflict, and tells listeners of every entry in order", async () => {
  const { stored, mine, theirs } = twoViews();
  const heard: Entry[] = [];
  mine.subscribe((entries) => heard.push(...entries));
  await mine.submit(START);
  await theirs.submit({ type: "cancel" });
  await mine.submit(log("late"));
  expect(stored.map(({ type }) => type)).toEqual(["attempt-started", "cancel-requested", "log"]);
  expect(heard).toEqual(stored);
});

it("gives a run id to only one of two starters", async () => {
  const { mine, theirs } = twoViews();
  const decisions = await Promise.all([mine.submit(START), theirs.submit(START)]);
  expect(decisions.map(({ refusal }) => refusal?.code)).toEqual([undefined, "taken"]);
});

it("fences out an attempt that another process has ended", async () => {
  const { stored, mine, theirs } = twoViews();
  await mine.submit(START);
  await theirs.submit({ type: "mark-interrupted", of: 1 });
  expect((await mine.submit(log("too late"))).refusal?.code).toBe("superseded");
  expect(stored.map(({ type }) => type)).toEqual(["attempt-started", "attempt-ended"]);
});

it("does not refuse on old news", async () => {
  const { mine, theirs } = twoViews();
  await mine.submit(START);
  expect((await theirs.submit(log("hello"))).refusal).toBeUndefined();
});

it("puts commands that queue up in one transaction", async () => {
  const { stored, append, mine } = twoViews();
  await Promise.all([START, log("a"), log("b")].map((command) => mine.submit(command)));
  expect(append).toHaveBeenCalledTimes(1);
  expect(stored).toMatchObject([{ type: "attempt-started" }, { message: "a" }, { message: "b" }]);
});

it("shows nothing that the store failed to keep, and goes on afterwards", async () => {
  const { append, mine } = twoViews();
  append.mockRejectedValueOnce(new Error("disk full"));
  await expect(mine.submit(START)).rejects.toThrow("disk full");
  expect(mine.state.position).toBe(0);
  expect((await mine.submit(START)).state.attempt).toBe(1);
});

it("fails, rather than retry for ever, when the record has lost the run", async () => {
  const { stored, mine } = twoViews();
  await mine.submit(START);
  stored.length = 0;
  await expect(mine.submit(log("lost"))).rejects.toMatchObject({ code: "unreachable" });
});

/** Submits the commands at once, after `meanwhile` has changed the run behind `record`'s back. */
async function together(record: RunRecord, commands: Command[], meanwhile?: () => unknown) {
  await meanwhile?.();
  const settled = await Promise.allSettled(commands.map((command) => record.submit(command)));
  return settled.map((it) =>
    it.status === "fulfilled" ? (it.value.refusal?.code ?? it.value.entries.length) : it.reason,
  );
}

it("refuses one command of a group, and commits the others together", async () => {
  const { stored, append, mine } = twoViews();
  await mine.submit(START);
  expect(await together(mine, [log("a"), START, log("b")])).toEqual([1, "taken", 1]);
  expect(append).toHaveBeenCalledTimes(2);
  expect(stored.slice(1)).toMatchObject([{ message: "a" }, { message: "b" }]);
});

it("decides a whole group again after a conflict, and fences all of it", async () => {
  const { stored, mine, theirs } = twoViews();
  await mine.submit(START);
  const cancel = () => theirs.submit({ type: "cancel" });
  expect(await together(mine, [log("a"), log("b")], cancel)).toEqual([1, 1]);
  const interrupt = () => theirs.submit({ type: "mark-interrupted", of: 1 });
  expect(await together(mine, [log("c"), log("d")], interrupt)).toEqual([
    "superseded",
    "superseded",
  ]);
  expect(stored.map(({ type }) => type).slice(1)).toEqual([
    "cancel-requested",
    "log",
    "log",
    "attempt-ended",
  ]);
});

it("acknowledges nothing of a group whose append fails", async () => {
  const { append, mine } = twoViews();
  await mine.submit(START);
  const full = new Error("disk full");
  append.mockRejectedValueOnce(full);
  expect(await together(mine, [log("a"), log("b")])).toEqual([full, full]);
  expect(mine.state.position).toBe(1);
});
