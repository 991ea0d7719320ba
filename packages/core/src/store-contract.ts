import { describe, expect, it, onTestFinished, type TestContext } from "vitest";
import type { Command } from "./commands.ts";
import { type Notes, readNote, updateNote } from "./contracts/notes.ts";
import type { Change, LatestFilter, RunFilter, Store, StoredEntry } from "./contracts/store.ts";
import { decide } from "./decide.ts";
import type { Ending, Entry } from "./entries.ts";
import { RunRecord } from "./run-record.ts";
import { initialState } from "./state.ts";
import { summaryOf } from "./views/summaries.ts";

const NOW = 1_800_000_000_000;
const attempt = 1;
const START: Command = {
  type: "start-attempt",
  launch: { file: "/w.ts", cwd: "/", args: null },
  process: { host: "here", pid: 7, socket: "/7.sock", token: "t" },
};
const END: Command = { type: "end-attempt", attempt, ending: { outcome: "failed", reason: "no" } };
const ANSWER = { type: "holder-reply", agent: "a", text: "yes", via: "test" } as const;
const ITEM_FAILS: Command = { type: "item-ended", attempt, branch: "parallel#1[0]/", ok: false };
const ALL = { after: 0, limit: 1000 };

/** What every `Store` must do. Each call of `open` gives a new, empty one; the suite closes it. */
export function storeContract(name: string, open: () => Store | Promise<Store>): void {
  async function fresh(): Promise<Store> {
    const store = await open();
    onTestFinished(() => store.close());
    return store;
  }

  /** Notes are optional, so a store without them skips their tests. */
  async function withNotes({ skip }: TestContext): Promise<{ store: Store; notes: Notes }> {
    const store = await fresh();
    return { store, notes: store.notes ?? skip() };
  }

  describe(`${name}: the Store contract`, () => {
    it("starts empty, with an id of its own that fits in a cursor", async () => {
      const store = await fresh();
      expect(store.id).toMatch(/^\w[\w-]{7,79}$/);
      expect((await fresh()).id).not.toBe(store.id);
      expect(await store.head()).toBe(0);
      expect(await store.read("w/1", 0)).toEqual([]);
      expect(await store.runs()).toEqual([]);
      expect(await store.inbox(ALL)).toEqual([]);
      expect(await store.openQuestions()).toEqual([]);
    });

    it("reads a run's own entries back unchanged, from any position", async () => {
      const store = await fresh();
      const texts = ["007", "\u0000", "lone \ud83d", "日本語 🎉\r\n'\"\\", "x".repeat(100_000)];
      const change = changeOf("w/1", START, ...texts.map(log));
      expect(await store.append(change)).toEqual({ kind: "appended" });
      await write(store, "w/2", START, log("other"));
      expect(await store.read("w/1", 0)).toEqual(change.entries);
      expect(await store.read("w/1", 4)).toEqual(change.entries.slice(4));
      expect(await store.read("w/1", 6)).toEqual([]);
    });

    it("appends only at the run's position, and keeps nothing of a conflict", async () => {
      const store = await fresh();
      const first = changeOf("w/1", START, log("one"));
      await store.append(first);
      const head = await store.head();
      const late = changeOf("w/1", START, ...asking());
      for (const position of [0, 1, 3]) {
        expect(await store.append({ ...late, position })).toEqual({ kind: "conflict" });
      }
      const unknown = { ...changeOf("w/2", START), position: 1 };
      expect(await store.append(unknown)).toEqual({ kind: "conflict" });
      expect(await store.read("w/1", 0)).toEqual(first.entries);
      expect(await store.runs()).toEqual([first.summary]);
      expect(await store.openQuestions()).toEqual([]);
      expect(await store.head()).toBe(head);
    });

    it("keeps nothing of an append that fails half way", async () => {
      const store = await fresh();
      const change = changeOf("w/1", START);
      const unstorable = { type: "log", at: NOW, message: 1n } as unknown as Entry;
      const entries = [...change.entries, unstorable];
      await expect(store.append({ ...change, entries })).rejects.toThrow();
      expect(await store.runs()).toEqual([]);
      expect(await store.append(change)).toEqual({ kind: "appended" });
      expect(await store.read("w/1", 0)).toEqual(change.entries);
    });

    it("lets one of many simultaneous appends win", async () => {
      const store = await fresh();
      const changes = Array.from({ length: 20 }, (_, n) => changeOf("w/1", START, log(`${n}`)));
      const results = await Promise.all(changes.map((change) => store.append(change)));
      const winners = changes.filter((_, n) => results[n]?.kind === "appended");
      expect(winners).toHaveLength(1);
      expect(await store.read("w/1", 0)).toEqual(winners[0]?.entries);
    });

    it("names the run that a new one differs from only in case", async () => {
      const store = await fresh();
      await write(store, "w/Run", START);
      expect(await store.append(changeOf("W/run", START))).toEqual({ kind: "clash", ref: "w/Run" });
      expect(await store.read("w/run", 0)).toEqual([]);
      expect(await store.runs({ id: "run" })).toEqual([]);
    });

    it("lists runs oldest first, by their latest summary", async () => {
      const store = await fresh();
      for (const ref of ["b/2", "a/2", "a/1"]) await write(store, ref, START);
      const due = await write(store, "a/2", ...asking(NOW + 5));
      await write(store, "b/2", END);
      const refs = async (filter?: RunFilter) => (await store.runs(filter)).map(({ ref }) => ref);
      expect(await refs()).toEqual(["b/2", "a/2", "a/1"]);
      expect(await refs({ workflow: "a" })).toEqual(["a/2", "a/1"]);
      expect(await refs({ id: "2" })).toEqual(["b/2", "a/2"]);
      expect(await refs({ workflow: "b", id: "1" })).toEqual([]);
      expect(await refs({ status: "failed" })).toEqual(["b/2"]);
      expect(await refs({ status: "running", workflow: "b" })).toEqual([]);
      expect(await refs({ limit: 2 })).toEqual(["a/2", "a/1"]);
      expect(await refs({ id: "2", limit: 1 })).toEqual(["a/2"]);
      expect(await refs({ limit: 0 })).toEqual([]);
      expect(await refs({ dueBy: NOW + 4 })).toEqual([]);
      expect(await store.runs({ dueBy: NOW + 5 })).toEqual([summaryOf(due.state)]);
      await write(store, "a/2", ANSWER);
      expect(await refs({ dueBy: NOW + 5 })).toEqual([]);
    });

    it("lists runs by their latest activity, if it has `latestRuns`", async ({ skip }) => {
      const store = await fresh();
      const latestRuns = store.latestRuns?.bind(store) ?? skip();
      const refs = async (filter: LatestFilter) => (await latestRuns(filter)).map(({ ref }) => ref);
      // A user's text must not be mistaken for a field of the summary, or make the summary
      // unreadable.
      const why = '\u0000 \ud83d "updatedAt":1,"failed":true,"held":{"openQuestions":0';
      const held = { code: "load", why, next: "awf retry a/held" } as const;
      const end = (ending: Ending): Command => ({ type: "end-attempt", attempt, ending });
      await writeAt(NOW + 9, store, "a/asks", START, ...asking());
      await writeAt(NOW + 1, store, "a/held", START, end({ outcome: "parked", reason: "", held }));
      await writeAt(NOW + 2, store, "a/done", START, end({ outcome: "completed" }));
      await writeAt(NOW + 2, store, "b/failed", START, end({ outcome: "failed", reason: why }));
      await writeAt(NOW, store, "b/item", START, ITEM_FAILS);
      await writeAt(NOW + 5, store, "b/item", end({ outcome: "completed" }));
      await writeAt(NOW + 3, store, "b/live", START);

      const all = ["a/asks", "b/item", "b/live", "b/failed", "a/done", "a/held"];
      expect(await refs({})).toEqual(all);
      expect(await refs({ limit: 3 })).toEqual(all.slice(0, 3));
      expect(await refs({ limit: 0 })).toEqual([]);
      expect(await refs({ since: NOW + 2 })).toEqual(all.slice(0, 5));
      expect(await refs({ workflow: "a", limit: 2 })).toEqual(["a/asks", "a/done"]);
      expect(await refs({ only: "needs-you" })).toEqual(["a/asks", "a/held"]);
      expect(await refs({ only: "failed" })).toEqual(["b/item", "b/failed"]);
      expect(await latestRuns({ only: "failed", since: NOW + 3 })).toEqual(
        await store.runs({ id: "item" }),
      );
      await writeAt(NOW + 10, store, "a/asks", ANSWER);
      expect(await refs({ only: "needs-you" })).toEqual(["a/held"]);
    });

    it("finds the failures among summaries that an older awf wrote", async ({ skip }) => {
      const store = await fresh();
      const latestRuns = store.latestRuns?.bind(store) ?? skip();
      const done: Command = { type: "end-attempt", attempt, ending: { outcome: "completed" } };
      for (const change of [
        changeOf("w/1", START, END),
        changeOf("w/2", START, ITEM_FAILS, done),
      ]) {
        const { failed: _failed, reason: _reason, usage: _usage, ...summary } = change.summary;
        await store.append({ ...change, summary });
      }
      expect((await latestRuns({ only: "failed" })).map(({ ref }) => ref)).toEqual(["w/2", "w/1"]);
    });

    it("gives the inbox in one order across runs, by scope and by page", async () => {
      const store = await fresh();
      await write(store, "a/1", START, ...asking());
      await write(store, "b/1", START, ...asking());
      await write(store, "a/1", log("no item"), ANSWER);
      const all = await store.inbox(ALL);
      expect(labels(all)).toEqual([
        "a/1 route-opened",
        "a/1 message",
        "b/1 route-opened",
        "b/1 message",
        "a/1 message",
      ]);
      const seqs = all.map(({ seq }) => seq);
      expect(seqs).toEqual([...new Set(seqs)].sort((a, b) => a - b));
      expect(await store.head()).toBe(seqs.at(-1));
      expect(await store.inbox({ after: seqs[1] ?? 0, limit: 2 })).toEqual(all.slice(2, 4));
      expect(await store.inbox({ ...ALL, workflow: "b" })).toEqual(all.slice(2, 4));
      expect(await store.inbox({ ...ALL, ref: "a/1", after: seqs[1] ?? 0 })).toEqual(all.slice(4));
      expect(await store.inbox({ ...ALL, ref: "a/1", workflow: "b" })).toEqual([]);
    });

    it("raises its head with every append, also one that gives no inbox item", async () => {
      const store = await fresh();
      await write(store, "w/1", START);
      const head = await store.head();
      await write(store, "w/1", log("no item"));
      expect(head).toBeGreaterThan(0);
      expect(await store.head()).toBeGreaterThan(head);
    });

    it("shows a run with no participant only to a reader who names it", async () => {
      const store = await fresh();
      await write(store, "w/1", START, END);
      expect(await store.inbox(ALL)).toEqual([]);
      expect(await store.inbox({ ...ALL, workflow: "w" })).toEqual([]);
      expect(labels(await store.inbox({ ...ALL, ref: "w/1" }))).toEqual(["w/1 attempt-ended"]);
    });

    it("shows a hold to every reader, even if its run has no participant", async () => {
      const store = await fresh();
      const held = { code: "load", why: "It does not load.", next: "awf retry w/1" } as const;
      const ending: Ending = { outcome: "parked", reason: "", held };
      await write(store, "w/1", START, { type: "end-attempt", attempt, ending });
      expect(labels(await store.inbox(ALL))).toContain("w/1 held");
    });

    it("lists a question until it is answered or expires", async () => {
      const store = await fresh();
      for (const ref of ["b/1", "a/1", "a/2"]) await write(store, ref, START, ...asking());
      const asked = (await store.inbox(ALL)).filter(({ entry }) => entry.type === "message");
      expect(asked).toHaveLength(3);
      expect(await store.openQuestions()).toEqual(asked);
      expect(await store.openQuestions({ workflow: "a" })).toEqual(asked.slice(1));
      expect(await store.openQuestions({ ref: "a/2" })).toEqual(asked.slice(2));
      await write(store, "b/1", ANSWER);
      await write(store, "a/2", END);
      expect(await store.openQuestions()).toEqual(asked.slice(1, 2));
    });

    it("lists only the latest revision of a request, until it is answered or withdrawn", async () => {
      const store = await fresh();
      const own = { attempt, participant: "p" };
      const post = (text: string): Command => ({ type: "post", ...own, step: text, text });
      const request: Command = { type: "request", ...own };
      await write(store, "w/1", START, { type: "connect", ...own, labels: {} }, request);
      await write(store, "w/1", post("Ship?"), request, post("Well?"));
      const revisions = (await store.inbox(ALL)).filter(({ entry }) => entry.type === "request");
      expect(revisions).toHaveLength(3);
      expect(await store.openQuestions()).toEqual(revisions.slice(2));
      expect(await store.runs()).toMatchObject([{ openQuestions: 1, openRequests: 1 }]);

      await write(store, "w/1", { type: "withdraw-request", ...own }, request);
      expect(await store.openQuestions()).toMatchObject([{ entry: { id: "1.r2" } }]);
      await write(store, "w/1", { ...ANSWER, agent: "p" });
      expect(await store.openQuestions()).toEqual([]);
    });

    it("removes a run only at its position, and reuses its ref but none of its numbers", async () => {
      const store = await fresh();
      await write(store, "w/kept", START, ...asking());
      const kept = await store.inbox(ALL);
      const { position } = (await write(store, "w/1", START, ...asking())).state;
      const head = await store.head();
      expect(await store.remove("w/1", position - 1)).toBe(false);
      expect(await store.remove("W/1", position)).toBe(false);
      expect(await store.read("w/1", 0)).toHaveLength(position);

      expect(await store.remove("w/1", position)).toBe(true);
      expect(await store.remove("w/1", position)).toBe(false);
      expect(await store.read("w/1", 0)).toEqual([]);
      expect((await store.runs()).map(({ ref }) => ref)).toEqual(["w/kept"]);
      expect(await store.inbox(ALL)).toEqual(kept);
      expect(await store.openQuestions()).toEqual(kept.slice(1));
      expect(await store.head()).toBe(head);
      const late = { ...changeOf("w/1", START), position };
      expect(await store.append(late)).toEqual({ kind: "conflict" });

      await write(store, "w/1", START, ...asking());
      expect(await store.inbox({ ...ALL, after: head })).toHaveLength(2);
    });

    it("keeps the latest snapshot of each run unchanged, and moves no head", async ({ skip }) => {
      const store = await fresh();
      const snapshots = store.snapshots ?? skip();
      const bytes = Uint8Array.from({ length: 10_000 }, (_, n) => n * 7);
      await write(store, "w/1", START, log("one"));
      await write(store, "w/2", START);
      const head = await store.head();
      expect(await snapshots.get("w/1")).toBeUndefined();
      await snapshots.put("w/1", 1, Uint8Array.of(1));
      await snapshots.put("w/1", 2, bytes.subarray(3));
      expect([...((await snapshots.get("w/1")) ?? [])]).toEqual([...bytes.subarray(3)]);
      expect(await snapshots.get("W/1")).toBeUndefined();
      expect(await snapshots.get("w/2")).toBeUndefined();
      expect(await store.head()).toBe(head);
    });

    it("drops a snapshot with its run, and takes none that is ahead of the run", async ({
      skip,
    }) => {
      const store = await fresh();
      const snapshots = store.snapshots ?? skip();
      await write(store, "w/1", START, log("one"));
      await snapshots.put("w/1", 2, Uint8Array.of(1));
      await store.remove("w/1", 1);
      expect(await snapshots.get("w/1")).toHaveLength(1);
      await store.remove("w/1", 2);
      await snapshots.put("w/1", 1, Uint8Array.of(1));
      await write(store, "w/1", START);
      await snapshots.put("w/1", 2, Uint8Array.of(1));
      expect(await snapshots.get("w/1")).toBeUndefined();
    });

    it("keeps notes unchanged beside the runs, and lists them by prefix", async (context) => {
      const { store, notes } = await withNotes(context);
      expect(await notes.list("")).toEqual([]);
      const value = { texts: ["\u0000", "lone \ud83d", "日本語"], none: null };
      for (const key of ["a/2", "a%", "A/1", "a/1"]) await notes.put(key, value, undefined);
      await notes.put("b", null, undefined);
      const keys = async (prefix: string) => (await notes.list(prefix)).map(({ key }) => key);
      expect(await keys("")).toEqual(["A/1", "a%", "a/1", "a/2", "b"]);
      expect(await keys("a/")).toEqual(["a/1", "a/2"]);
      expect(await keys("a%")).toEqual(["a%"]);
      expect((await readNote(notes, "a/1"))?.value).toEqual(value);
      expect((await readNote(notes, "b"))?.value).toBeNull();
      expect(await store.head()).toBe(0);
      expect(await store.runs()).toEqual([]);
    });

    it("changes a note only at its version, which never comes again", async (context) => {
      const { notes } = await withNotes(context);
      const version = async () => (await readNote(notes, "n"))?.version;
      expect(await notes.put("n", undefined, undefined)).toBe(true);
      expect(await notes.put("n", 1, undefined)).toBe(true);
      const first = await version();
      expect(await notes.put("n", 2, undefined)).toBe(false);
      expect(await notes.put("n", undefined, undefined)).toBe(false);
      expect(await notes.put("n", 2, first)).toBe(true);
      expect(await notes.put("n", 3, first)).toBe(false);
      expect(await notes.put("n", undefined, first)).toBe(false);
      expect(await notes.put("n", undefined, await version())).toBe(true);
      expect(await notes.put("n", 4, first)).toBe(false);
      expect(await notes.put("n", 1, undefined)).toBe(true);
      expect(await notes.put("n", 5, first)).toBe(false);
      expect(await notes.list("")).toMatchObject([{ key: "n", value: 1 }]);
    });

    it("loses none of many simultaneous changes to a note", async (context) => {
      const { notes } = await withNotes(context);
      const count = () => updateNote(notes, "n", (value) => Number(value ?? 0) + 1);
      await Promise.all(Array.from({ length: 10 }, count));
      expect((await readNote(notes, "n"))?.value).toBe(10);
    });

    it("gives the inbox of every run when asked, if it has notes", async (context) => {
      const { store } = await withNotes(context);
      await write(store, "w/1", START, log("no item"), END);
      await write(store, "w/2", START, ...asking());
      const all = await store.inbox({ ...ALL, everyRun: true });
      expect(labels(all)).toEqual(["w/1 attempt-ended", "w/2 route-opened", "w/2 message"]);
      const page = { after: all[0]?.seq ?? 0, limit: 1, everyRun: true };
      expect(await store.inbox(page)).toEqual(all.slice(1, 2));
    });

    it("tells the watcher of one run about that run", async () => {
      const store = await fresh();
      let seen = 0;
      const stop = store.watch(async () => {
        seen = Math.max(seen, (await store.read("w/1", 0)).length);
      }, "w/1");
      await write(store, "w/1", START);
      await expect.poll(() => seen).toBe(1);
      stop();
    });

    it("tells a watcher once an append can be read, until it stops watching", async () => {
      const store = await fresh();
      let stoppedCalls = 0;
      let seen = 0;
      store.watch(() => stoppedCalls++)();
      const stop = store.watch(async () => {
        const { length } = await store.read("w/1", 0);
        seen = Math.max(seen, length);
      });
      await write(store, "w/1", START);
      await expect.poll(() => seen).toBe(1);
      await write(store, "w/1", log("more"));
      await expect.poll(() => seen).toBe(2);
      stop();
      expect(stoppedCalls).toBe(0);
    });
  });
}

function log(message: string): Command {
  return { type: "log", attempt, message };
}

/** The agent `a` asks the participant `p`. */
function asking(timeoutAt?: number): Command[] {
  const own = { attempt, agent: "a" };
  return [
    { type: "open-agent", ...own, runtime: { harness: "h", resumes: true } },
    { type: "connect", attempt, participant: "p", labels: {} },
    {
      type: "allow",
      step: "allow#1",
      replaces: false,
      attempt,
      from: "a",
      to: "p",
      both: true,
      purpose: "Ask.",
    },
    { type: "start-operation", ...own, task: { step: "s", hash: "h", prompt: "Go." } },
    { type: "start-turn", ...own, kind: "first", session: { id: "s", cwd: "/" } },
    { type: "send", ...own, turn: "a:1", peer: "p", text: "?", asks: { options: [], timeoutAt } },
  ];
}

/** The change that creates `ref` by these commands. */
function changeOf(ref: string, ...commands: Command[]): Change {
  let state = initialState(ref);
  const entries = commands.flatMap((command) => {
    const decision = decide(state, command, NOW);
    state = decision.state;
    return decision.entries;
  });
  return { position: 0, entries, summary: summaryOf(state) };
}

function write(store: Store, ref: string, ...commands: Command[]): Promise<RunRecord> {
  return writeAt(NOW, store, ref, ...commands);
}

async function writeAt(
  now: number,
  store: Store,
  ref: string,
  ...commands: Command[]
): Promise<RunRecord> {
  const run = new RunRecord(store, ref, () => now);
  await run.catchUp();
  for (const command of commands) expect((await run.submit(command)).refusal).toBeUndefined();
  return run;
}

function labels(stored: readonly StoredEntry[]): string[] {
  return stored.map(({ ref, entry }) => `${ref} ${entry.type}`);
}
