import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Store } from "@awf/core";
import { openStore } from "@awf/store-sqlite";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { adoptConfig, defaultRunRoot } from "./coordinator.ts";
import { type Client, createClient, type RecordOptions } from "./index.ts";
import { collect, scratchFolder, spawnAttempt, startRun } from "./test-support/project.ts";

function clientOf(options: RecordOptions): Client {
  const client = createClient(options);
  onTestFinished(() => client.close());
  return client;
}

const refs = async (client: Client) => (await client.runs()).map(({ ref }) => ref);

/** A project whose configured store is its SQLite record, with a count of how it is used. */
function countingProject(extras: Partial<Store> = {}) {
  const cwd = scratchFolder();
  vi.stubEnv("AWF_HOME", join(cwd, "home"));
  onTestFinished(() => void vi.unstubAllEnvs());
  const count = { opened: 0, closed: 0 };
  const open = async (): Promise<Store> => {
    const store = await openStore(defaultRunRoot(cwd));
    count.opened += 1;
    const close = () => {
      count.closed += 1;
      return store.close();
    };
    return { ...store, ...extras, close };
  };
  writeFileSync(join(cwd, "awf.config.ts"), "");
  adoptConfig(cwd, { store: { name: "counted", open } });
  return { cwd, count };
}

it("answers every open question", async () => {
  const cwd = scratchFolder();
  const { ask, store } = await startRun(cwd, "w/1");
  await ask("Ship?");

  const client = createClient({ cwd });
  try {
    for (const item of await client.inbox({ open: true })) {
      if (item.kind !== "message") continue;
      await client.reply({ run: item.ref, agent: item.from, to: item.id, text: "Go ahead." });
    }
  } finally {
    await client.close();
  }

  expect(await store.openQuestions()).toEqual([]);
});

it("notices the death of an attempt that it has been writing to", async () => {
  const cwd = scratchFolder();
  const attempt = await spawnAttempt(join(cwd, "home"));
  await startRun(cwd, "w/1", attempt.process);
  const client = clientOf({ cwd });
  const send = () => client.send({ run: "w/1", agent: "scout", text: "Hurry." });
  for (let n = 0; n < 4; n++) expect((await send()).status).toBe("running");

  await attempt.kill();
  expect((await send()).status).toBe("interrupted");
});

it("opens its record once, however many calls it makes at a time, and closes it once", async () => {
  const { cwd, count } = countingProject();
  await startRun(cwd, "w/1");
  const client = createClient({ cwd });
  await Promise.all([client.runs(), client.inbox(), client.describeRun({ run: "1" })]);
  await expect(client.wake({ run: "2" })).rejects.toMatchObject({ code: "no-run" });
  await collect(client.entries({ run: "1" }));
  expect(count).toEqual({ opened: 1, closed: 0 });
  await Promise.all([client.close(), client.close()]);
  expect(count).toEqual({ opened: 1, closed: 1 });
});

it("makes no record, and finds one that appears later", async () => {
  const cwd = scratchFolder();
  const client = clientOf({ runRoot: defaultRunRoot(cwd) });
  expect(await refs(client)).toEqual([]);
  expect(existsSync(join(cwd, ".awf"))).toBe(false);
  await startRun(cwd, "w/1");
  expect(await refs(client)).toEqual(["w/1"]);
});

it.each([
  ["a file", {}],
  ["a server", { leases: { lengthMs: 1, hold: vi.fn(), held: async () => new Set<string>() } }],
])("goes on to the record that replaces its own, in %s", async (_, extras) => {
  const { cwd, count } = countingProject(extras);
  await startRun(cwd, "w/old");
  const client = createClient({ cwd });
  expect(await refs(client)).toEqual(["w/old"]);
  rmSync(join(cwd, ".awf"), { recursive: true });
  await startRun(cwd, "w/new");
  expect(await refs(client)).toEqual(["w/new"]);
  await client.close();
  expect(count.closed).toBe(count.opened);
});

describe("close", () => {
  it("leaves a store that was handed in open, and refuses later calls", async () => {
    const { store } = await startRun(scratchFolder(), "w/1");
    const client = createClient({ store });
    expect(await refs(client)).toEqual(["w/1"]);
    await client.close();
    expect(await store.runs()).toHaveLength(1);
    await expect(client.runs()).rejects.toMatchObject({ code: "usage" });
    await expect(collect(client.follow())).rejects.toMatchObject({ code: "usage" });
  });

  it("ends what waits, and lets a reply that is under way land", async () => {
    const cwd = scratchFolder();
    await (await startRun(cwd, "w/1")).ask("which?");
    const client = createClient({ cwd });
    const outcomes = Promise.allSettled([
      collect(client.follow()),
      collect(client.entries({ run: "1", follow: true })),
      client.inbox({ workflow: "other", wait: "1h" }),
      client.reply({ run: "1", agent: "scout", text: "that" }),
    ]);
    await client.close();
    expect(await outcomes).toMatchObject([
      { status: "fulfilled" },
      { status: "fulfilled" },
      { reason: { code: "usage" } },
      { value: { id: "1.1" } },
    ]);
  });

  it("may be called from inside a loop over the inbox", async () => {
    const { cwd, count } = countingProject();
    await (await startRun(cwd, "w/1")).ask("which?");
    const client = createClient({ cwd });
    const kinds: string[] = [];
    for await (const { kind } of client.follow()) {
      kinds.push(kind);
      await client.close();
      expect(count).toEqual({ opened: 1, closed: 1 });
    }
    expect(kinds).toEqual(["route"]);
    expect(count.closed).toBe(1);
  });
});
