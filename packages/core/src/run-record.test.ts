import { expect, it, vi } from "vitest";
import type { Command } from "./commands.ts";
import type { Entry } from "./entries.ts";
import { RunRecord } from "./run-record.ts";
import type { Store } from "./store.ts";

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
