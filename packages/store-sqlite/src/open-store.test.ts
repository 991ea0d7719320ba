import { execFileSync } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { RunRecord, type Store } from "@awf/core";
import { storeContract } from "@awf/core/store-contract";
import { execaNode } from "execa";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { openDatabase } from "./driver.ts";
import { explain } from "./failures.ts";
import { openStore } from "./index.ts";

function scratch() {
  const folder = fs.mkdtempSync(join(tmpdir(), "awf-store-"));
  onTestFinished(() => fs.rmSync(folder, { recursive: true, force: true }));
  const root = join(folder, ".awf", "runs");
  return { folder, root, file: join(root, "_record.db") };
}

async function created(root: string) {
  const store = await openStore(root, { create: true });
  onTestFinished(() => store.close());
  return store;
}

function start(store: Store, ref = "w/1") {
  const launch = { file: "/w.ts", cwd: "/", args: null };
  return new RunRecord(store, ref, Date.now).submit({ type: "start-attempt", launch });
}

function execute(file: string, sql: string) {
  const database = openDatabase(file);
  database.exec(sql);
  database.close();
}

const failure = (code: string, words: string) => ({
  code,
  message: expect.stringContaining(words),
});

storeContract("SQLite", () => openStore(scratch().root, { create: true }));

it("keeps no second copy of a large value in the write-ahead log", async () => {
  const { root, file } = scratch();
  const store = await created(root);
  const launch = { file: "/w.ts", cwd: "/", args: "x".repeat(15_000_000) };
  await new RunRecord(store, "w/large", Date.now).submit({ type: "start-attempt", launch });
  await start(store);
  expect(fs.statSync(file).size).toBeLessThan(16_000_000);
  expect(fs.statSync(`${file}-wal`).size).toBeLessThan(9_000_000);
});

it("lists the latest runs of a record that lacks their indexes, which the next run adds", async () => {
  const { root, file } = scratch();
  const store = await created(root);
  await start(store);
  const indexes = ["runs_by_activity", "runs_needing_you", "runs_failed"];
  const drop = () => execute(file, indexes.map((name) => `DROP INDEX ${name};`).join(""));
  drop();
  expect(await store.latestRuns({})).toMatchObject([{ ref: "w/1" }]);
  expect(drop).toThrow("no such index");
  await start(store, "w/2");
  expect(drop).not.toThrow();
});

describe("the format", () => {
  function formatOf(file: string) {
    const database = openDatabase(file);
    onTestFinished(() => void database.close());
    return (database.prepare("PRAGMA user_version").all()[0] as { user_version: number })
      .user_version;
  }

  it("is 2 in a new record", async () => {
    const { root, file } = scratch();
    await created(root);
    expect(formatOf(file)).toBe(2);
  });

  it("stays at 1 when the record gains notes", async () => {
    const { root, file } = scratch();
    await created(root);
    execute(file, "PRAGMA user_version = 1");
    expect(await (await created(root)).notes?.put("n", 1, undefined)).toBe(true);
    expect(formatOf(file)).toBe(1);
  });

  it("is raised from 1 only by an append that goes in", async () => {
    const { root, file } = scratch();
    await start(await created(root));
    execute(file, "PRAGMA user_version = 1");
    const store = await created(root);
    const [[summary], entries] = [await store.runs(), await store.read("w/1", 0)];

    expect(await store.append({ position: 0, entries, summary })).toEqual({ kind: "conflict" });
    execute(
      file,
      "CREATE TRIGGER fail BEFORE INSERT ON entries BEGIN SELECT RAISE(FAIL, 'no'); END",
    );
    await expect(start(store, "w/2")).rejects.toMatchObject({ code: "unreachable" });
    expect(formatOf(file)).toBe(1);

    execute(file, "DROP TRIGGER fail");
    await start(store, "w/2");
    expect(formatOf(file)).toBe(2);
  });

  it("lists the open questions of format 1, before and after it gains their copies", async () => {
    const { root, file } = scratch();
    const store = await created(root);
    const ask = async (ref: string) => {
      await start(store, ref);
      const [summary] = (await store.runs()).slice(-1);
      const message = { id: "1.1", participant: "boss", from: "a", to: "boss", text: ref, at: 1 };
      const entries = [{ type: "message" as const, ...message, asks: { options: [] } }];
      await store.append({ position: 1, entries, summary });
    };
    await ask("w/1");
    const first = await store.openQuestions();
    expect(first).toMatchObject([{ ref: "w/1", entry: { text: "w/1" } }]);
    execute(file, "ALTER TABLE open_questions DROP COLUMN copy; PRAGMA user_version = 1");
    expect(await store.openQuestions()).toEqual(first);
    expect(formatOf(file)).toBe(1);

    await ask("w/2");
    const both = await store.openQuestions();
    expect(both).toMatchObject([...first, { ref: "w/2", entry: { text: "w/2" } }]);
    expect(await store.openQuestions({ workflow: "w" })).toEqual(both);
  });
});

describe("opening", () => {
  it("creates nothing unless asked to", async () => {
    const { folder, root } = scratch();
    await expect(openStore(root)).rejects.toMatchObject(failure("no-run", root));
    expect(fs.readdirSync(folder)).toEqual([]);
  });

  it("finds the same record again", async () => {
    const { root } = scratch();
    const first = await created(root);
    await start(first);
    await first.close();
    const second = await openStore(root);
    onTestFinished(() => second.close());
    expect(second.id).toBe(first.id);
    expect(await second.runs()).toMatchObject([{ ref: "w/1" }]);
  });

  it("hides its own folders from git, and never a folder of the user's", async () => {
    const { folder, root } = scratch();
    fs.writeFileSync(join(folder, "mine.txt"), "");
    for (const runRoot of [root, join(folder, "elsewhere")]) await created(runRoot);
    const env = { PATH: process.env.PATH, HOME: folder };
    const git = (...args: string[]) => execFileSync("git", args, { cwd: folder, env }).toString();
    git("init", "--quiet");
    expect(git("status", "--porcelain")).toBe("?? mine.txt\n");
    await created(folder);
    expect(git("status", "--porcelain")).toContain("mine.txt");
  });

  it("refuses a newer record by name, and leaves it as it was", async () => {
    const { root, file } = scratch();
    await (await created(root)).close();
    execute(file, "PRAGMA journal_mode = DELETE; PRAGMA user_version = 99");
    const before = fs.readFileSync(file);
    await expect(created(root)).rejects.toMatchObject(failure("unsupported-version", "is 99"));
    expect(fs.readFileSync(file).equals(before)).toBe(true);
  });

  it.each<[string, (file: string) => void]>([
    ["overwritten", (file) => fs.writeFileSync(file, "not a database ".repeat(100))],
    ["cut short", (file) => fs.truncateSync(file, 5000)],
    ["another program's", (file) => execute(file, "PRAGMA application_id = 1")],
  ])("calls a record damaged that is %s, and leaves it as it was", async (_, damage) => {
    const { root, file } = scratch();
    await (await created(root)).close();
    damage(file);
    const before = fs.readFileSync(file);
    await expect(created(root)).rejects.toMatchObject(failure("unreachable", `${file} is damaged`));
    expect(fs.readFileSync(file).equals(before)).toBe(true);
  });

  it("names --run-root when the folder cannot be made", async () => {
    const { folder, root } = scratch();
    fs.writeFileSync(join(folder, ".awf"), "a file");
    await expect(created(root)).rejects.toMatchObject(failure("unreachable", "--run-root"));
  });
});

describe("in use", () => {
  it("loses nothing when 24 processes create and write at once", async () => {
    const { root } = scratch();
    const script = new URL("test-support/writer.mjs", import.meta.url);
    const writers = Array.from({ length: 24 }, (_, n) =>
      execaNode(script, [root, `${n}`], { nodeOptions: [] }),
    );
    await Promise.all(writers.map((writer) => Promise.race([once(writer.stdout, "data"), writer])));
    for (const writer of writers) writer.stdin.end();
    const outputs = (await Promise.all(writers)).map(({ stdout, stderr }) => stdout + stderr);
    const store = await created(root);
    expect(new Set(outputs)).toEqual(new Set([`ready\n${store.id}`]));
    const [, ...logs] = await store.read("w/shared", 0);
    expect(logs.map((entry) => entry.type === "log" && entry.message).sort()).toEqual(
      writers.flatMap((_, n) => [0, 1, 2, 3, 4].map((line) => `${n}.${line}`)).sort(),
    );
  });

  it("waits for another's lock without blocking the process", async () => {
    const { root, file } = scratch();
    const store = await created(root);
    const other = openDatabase(file);
    other.exec("BEGIN IMMEDIATE");
    const started = start(store);
    await new Promise(setImmediate);
    expect(await store.runs()).toEqual([]);
    other.close();
    expect((await started).state.attempt).toBe(1);
  });

  it("tells a watcher of another connection's append without the poll", async () => {
    vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
    onTestFinished(() => void vi.useRealTimers());
    const { root } = scratch();
    const [reader, writer] = [await created(root), await created(root)];
    for (const count of [1, 2, 3]) {
      const heard = new Promise((resolve) => {
        const stop = reader.watch(async () => {
          const head = await reader.head();
          if (head < count) return;
          stop();
          resolve(head);
        });
      });
      await start(writer, `w/${count}`);
      expect(await heard).toBe(count);
    }
  });

  it.each<[string, (paths: ReturnType<typeof scratch>) => unknown]>([
    ["deleted", ({ root }) => fs.rmSync(root, { recursive: true })],
    ["left without its log", ({ file }) => fs.rmSync(`${file}-wal`)],
    [
      "replaced",
      ({ root }) => {
        fs.rmSync(root, { recursive: true });
        return created(root);
      },
    ],
  ])("fails loudly, and tells watchers, once it is %s", async (_, harm) => {
    const paths = scratch();
    const store = await created(paths.root);
    await start(store);
    let heard: unknown;
    store.watch(() => store.head().catch((error) => (heard = error)));
    await harm(paths);
    const gone = failure("unreachable", "deleted or replaced");
    await expect(start(store, "w/2")).rejects.toMatchObject(gone);
    await expect.poll(() => heard).toMatchObject(gone);
  });

  it("leaves the record that replaced it alone when it closes", async () => {
    const { root } = scratch();
    const old = await created(root);
    await start(old);
    fs.rmSync(root, { recursive: true });
    const replacement = await created(root);
    await start(replacement, "w/new");
    await old.close();
    expect(await replacement.runs()).toMatchObject([{ ref: "w/new" }]);
  });

  it("stops writing once a newer awf has migrated it", async () => {
    const { root, file } = scratch();
    const store = await created(root);
    execute(file, "PRAGMA user_version = 99");
    await expect(start(store)).rejects.toMatchObject({ code: "unsupported-version" });
  });

  it.each([
    ["max_page_count = 1", "disk is full"],
    ["query_only = ON", "cannot be opened for writing"],
  ])("explains the driver's error under %s", (pragma, words) => {
    const database = openDatabase(":memory:");
    onTestFinished(() => void database.close());
    let explained: unknown;
    try {
      database.exec(`PRAGMA ${pragma}; CREATE TABLE more (x)`);
    } catch (error) {
      explained = explain("record.db", error);
    }
    expect(explained).toMatchObject(failure("unreachable", words));
  });
});
