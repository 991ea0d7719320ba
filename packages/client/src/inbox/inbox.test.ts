import { cpSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { RunRecord } from "@awf/core";
import { openStore } from "@awf/store-sqlite";
import { describe, expect, it, onTestFinished } from "vitest";
import { defaultRunRoot } from "../coordinator.ts";
import { follow, type InboxItem, inbox, reply } from "../index.ts";
import { collect, scratchFolder, startRun } from "../test-support/project.ts";

const brief = (items: InboxItem[]) =>
  items.map((item) => `${item.ref} ${"text" in item ? item.text : item.kind}`);

describe("reading", () => {
  it("finds nothing, and makes nothing, in a folder with no run", async () => {
    const cwd = scratchFolder();
    expect(await inbox({ cwd })).toEqual([]);
    expect(await inbox({ cwd, run: "r1", wait: "1ms" })).toEqual([]);
    await expect(inbox({ cwd, run: "r1" })).rejects.toMatchObject({ code: "no-run" });
    expect(readdirSync(cwd)).toEqual([]);
  });

  it("takes a ref, or an id that only one workflow has", async () => {
    const cwd = scratchFolder();
    for (const ref of ["a/1", "b/1", "b/2"]) await startRun(cwd, ref);
    expect(brief(await inbox({ cwd, run: "2" }))).toEqual(["b/2 route"]);
    expect(brief(await inbox({ cwd, run: "1", workflow: "a" }))).toEqual(["a/1 route"]);
    expect(brief(await inbox({ cwd, workflow: "b" }))).toEqual(["b/1 route", "b/2 route"]);
    await expect(inbox({ cwd, run: "1" })).rejects.toMatchObject({
      code: "ambiguous",
      choices: ["a/1", "b/1"],
    });
  });

  it("reads a run root or a store that it is given, and leaves the store open", async () => {
    const cwd = scratchFolder();
    const { store } = await startRun(join(cwd, "sub"), "w/1");
    expect(await inbox({ cwd, runRoot: "sub/.awf/runs" })).toHaveLength(1);
    expect(await inbox({ store })).toHaveLength(1);
    expect(await store.runs()).toHaveLength(1);
  });

  it("lists open questions without a cursor, and expires the overdue", async () => {
    const cwd = scratchFolder();
    for (const id of ["1", "2"]) await (await startRun(cwd, `w/${id}`)).ask("which?");
    await (await startRun(cwd, "w/3")).ask("late", Date.now() - 1);
    await reply({ cwd, run: "1", agent: "scout", text: "that" });
    const open = await inbox({ cwd, open: true });
    expect(brief(open)).toEqual(["w/2 which?"]);
    expect(open[0]).not.toHaveProperty("cursor");
    expect((await inbox({ cwd })).at(-1)).toMatchObject({ ref: "w/3", reason: "timeout" });
  });

  it("shows one participant its own items and its own runs' ends", async () => {
    const cwd = scratchFolder();
    const [run, other] = [await startRun(cwd, "w/1"), await startRun(cwd, "w/2")];
    await run.connect("ops");
    await run.say("for lead");
    await run.say("for ops", "ops");
    await expect(inbox({ cwd, run: "1", as: "opz" })).rejects.toMatchObject({
      code: "no-participant",
      message: expect.stringContaining("lead, ops"),
    });
    await Promise.all([run.fail(), other.fail()]);
    expect(brief(await inbox({ cwd, as: "ops" }))).toEqual(
      ["route", "for ops", "route", "ended"].map((what) => `w/1 ${what}`),
    );
    await expect(collect(follow({ cwd, run: "1", as: "opz" }))).rejects.toMatchObject({
      code: "no-participant",
    });
  });
});

describe("the cursor", () => {
  it("is refused when it is garbage, another record's, or past the end", async () => {
    const [cwd, elsewhere] = [scratchFolder(), scratchFolder()];
    for (const folder of [cwd, elsewhere]) await startRun(folder, "w/1");
    const own = (await inbox({ cwd }))[0]?.cursor;
    const foreign = (await inbox({ cwd: elsewhere }))[0]?.cursor;
    expect(await inbox({ cwd, after: own })).toEqual([]);
    for (const after of ["", "7", "null", `${own}x`, `${own}0`, foreign]) {
      await expect(inbox({ cwd, after, wait: "1h" })).rejects.toMatchObject({ code: "cursor" });
    }
    await expect(inbox({ cwd: scratchFolder(), after: own })).rejects.toMatchObject({
      code: "cursor",
    });
  });

  it.each([0, 1, 2])(
    "is refused once a restored backup has grown past it (%i entries out of step)",
    async (logs) => {
      const [cwd, backup] = [scratchFolder(), scratchFolder()];
      const first = await startRun(cwd, "w/1");
      const early = (await inbox({ cwd })).at(-1)?.cursor;
      cpSync(cwd, backup, { recursive: true });
      for (const text of ["a", "b", "c", "d"]) await first.say(text);
      const lost = (await inbox({ cwd })).at(-1);
      await expect.poll(() => Date.now()).toBeGreaterThan(Date.parse(lost?.at ?? ""));

      const store = await openStore(defaultRunRoot(backup));
      onTestFinished(() => store.close());
      const run = new RunRecord(store, "w/1", Date.now);
      await run.catchUp();
      for (const n of [1, 2, 3, 4, 5]) {
        await run.submit({
          type: "post",
          attempt: 1,
          step: `${n}`,
          participant: "lead",
          text: "x",
        });
        for (let left = logs; left > 0; left--)
          await run.submit({ type: "log", attempt: 1, message: "between" });
      }
      await expect(inbox({ store, after: lost?.cursor })).rejects.toThrow("restored from a backup");
      expect(await inbox({ store, after: early })).toHaveLength(5);
    },
  );

  it("is still taken in the released form, which has no time", async () => {
    const cwd = scratchFolder();
    const { say } = await startRun(cwd, "w/1");
    const after = (await inbox({ cwd })).at(-1)?.cursor?.split(".")[0];
    await say("next");
    expect(brief(await inbox({ cwd, after }))).toEqual(["w/1 next"]);
  });

  it("gives a reader that keeps restarting every item of many runs, in order", async () => {
    const cwd = scratchFolder();
    const count = 15;
    const writing = Array.from({ length: count }, async (_, id) => {
      const run = await startRun(cwd, `w/${id}`);
      for (let n = 0; n < 39; n++) await run.say(`${n}`);
    });
    const seen: InboxItem[] = [];
    while (seen.length < count * 40) {
      for await (const item of follow({ cwd, after: seen.at(-1)?.cursor })) {
        if (seen.push(item) % 40 === 0 || seen.length % 53 === 0) break;
      }
    }
    await Promise.all(writing);
    expect(seen).toEqual(await inbox({ cwd }));
  });
});

describe("waiting", () => {
  it.each([undefined, "w/1", "1"])("starts before there is a record, for run %s", async (run) => {
    const cwd = scratchFolder();
    const waiting = inbox({ cwd, run, as: "lead", wait: "30d" });
    await new Promise(setImmediate);
    await startRun(cwd, "w/1");
    expect(brief(await waiting)).toEqual(["w/1 route"]);
  });

  it("ends with the first open question, or with its timeout", async () => {
    const cwd = scratchFolder();
    const run = await startRun(cwd, "w/1");
    const waiting = inbox({ cwd, open: true, wait: "1h" });
    await run.say("only news");
    await run.ask("which?");
    expect(brief(await waiting)).toEqual(["w/1 which?"]);

    await (await startRun(cwd, "w/2")).ask("soon over", Date.now() + 200);
    const asked = (await inbox({ cwd })).findLast(({ kind }) => kind === "message");
    expect(brief(await inbox({ cwd, after: asked?.cursor, wait: "1h" }))).toEqual(["w/2 expired"]);
  });

  it("stops on a signal", async () => {
    const cwd = scratchFolder();
    const stop = new AbortController();
    const waiting = inbox({ cwd, wait: "1h", signal: stop.signal });
    const following = collect(follow({ cwd, signal: stop.signal }));
    await new Promise(setImmediate);
    stop.abort(new Error("enough"));
    await expect(waiting).rejects.toThrow("enough");
    expect(await following).toEqual([]);
  });

  it("fails when the record is deleted meanwhile", async () => {
    const cwd = scratchFolder();
    await startRun(cwd, "w/1");
    const items = follow({ cwd })[Symbol.asyncIterator]();
    await items.next();
    rmSync(join(cwd, ".awf"), { recursive: true });
    await expect(items.next()).rejects.toMatchObject({ code: "unreachable" });
  });
});
