import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, connect, createServer } from "node:net";
import { describe, expect, inject, it, onTestFinished } from "vitest";
import { freePort, startPostgres } from "../../../scripts/cluster/servers.mjs";
import { follow } from "../../client/src/index.ts";
import { storeContract } from "../../core/src/store-contract.ts";
import { postgres } from "../../store-postgres/src/index.ts";
import { newSchema, openStore, poster, postsOf, sql } from "./records.ts";

const url = inject("postgres");
const numbers = (count: number) => Array.from({ length: count }, (_, n) => n);

storeContract("Postgres", () => postgres({ url, schema: newSchema() }).open({ create: true }));

it("adds notes to a record that was made without them, from many processes at once", async () => {
  const schema = newSchema();
  const stores = await Promise.all(numbers(4).map(() => openStore({ schema })));
  await sql(`DROP TABLE ${schema}.notes; DROP INDEX ${schema}.inbox_of_every_run`);
  expect(await stores[0]?.notes?.list("")).toEqual([]);
  const written = await Promise.all(stores.map((store) => store.notes?.put("n", 1, undefined)));
  expect(written.sort()).toEqual([false, false, false, true]);
});

it("adds the indexes of the latest runs to an older record, from many processes at once", async () => {
  const schema = newSchema();
  await openStore({ schema });
  const indexes = ["runs_by_activity", "runs_needing_you", "runs_failed"];
  const drop = () => sql(`DROP INDEX ${indexes.map((name) => `${schema}.${name}`)}`);
  await drop();
  await sql(`UPDATE ${schema}.record SET version = 1`);
  const stores = await Promise.all(numbers(4).map(() => openStore({ schema })));
  expect(await stores[0]?.latestRuns?.({ only: "failed" })).toEqual([]);
  await expect(drop()).rejects.toThrow("does not exist");
  await Promise.all(stores.map((store, n) => poster(store, `w/${n}`)));
  expect(await stores[0]?.latestRuns?.({})).toHaveLength(4);
  await drop();
});

it("gives a following reader every item of concurrent writers, though some are slow to commit", async () => {
  const schema = newSchema();
  const stores = await Promise.all(numbers(7).map(() => openStore({ schema })));
  // It runs at the commit, after the number is drawn: with a plain sequence, others would overtake.
  await sql(`
    CREATE FUNCTION ${schema}.dawdle() RETURNS trigger LANGUAGE plpgsql
      AS 'BEGIN PERFORM pg_sleep(0.02); RETURN NULL; END';
    CREATE CONSTRAINT TRIGGER dawdle AFTER INSERT ON ${schema}.entries INITIALLY DEFERRED
      FOR EACH ROW WHEN (NEW.seq % 7 = 0) EXECUTE FUNCTION ${schema}.dawdle()`);
  const [reader, ...writers] = stores;
  const seen: string[] = [];
  const reading = (async () => {
    for await (const item of follow({ store: reader })) {
      if (item.kind === "post" && item.text === "last") return;
      if (item.kind === "post") seen.push(item.text);
    }
  })();

  await Promise.all(
    writers.map(async (store, writer) => {
      const post = await poster(store, `w/${writer}`);
      for (const n of numbers(50)) await post(`${writer} ${n}`);
    }),
  );
  await (await poster(reader, "w/last"))("last");
  await reading;
  for (const writer of writers.keys()) {
    const own = seen.filter((text) => text.startsWith(`${writer} `));
    expect(own).toEqual(numbers(50).map((n) => `${writer} ${n}`));
  }
});

it("loses and repeats nothing when Postgres crashes under its writers", async () => {
  const server = await startPostgres();
  onTestFinished(() => server.stop());
  // Not even a server that is told not to wait for its disk.
  const store = await openStore({ url: `${server.url}?options=-c%20synchronous_commit%3Doff` });
  const acknowledged: string[][] = [[], [], []];
  let writing = true;
  const writers = acknowledged.map(async (texts, writer) => {
    const post = await poster(store, `w/${writer}`);
    for (let n = 0; writing; n++) await post(`${n}`).then(() => texts.push(`${n}`));
  });
  const fewest = () => Math.min(...acknowledged.map(({ length }) => length));

  await expect.poll(fewest).toBeGreaterThan(20);
  await server.crash();
  const before = fewest();
  await server.start();
  await expect.poll(fewest).toBeGreaterThan(before + 20);
  writing = false;
  await Promise.all(writers);

  for (const [writer, texts] of acknowledged.entries())
    expect(await postsOf(store, `w/${writer}`)).toEqual(texts);
});

it("appends once when the commit's acknowledgement is lost", async () => {
  const target = new URL(url);
  let cuts = 0;
  let armed = false;
  const proxy = createServer((client) => {
    const server = connect(Number(target.port), target.hostname);
    for (const end of [client, server]) end.on("error", () => {});
    client.pipe(server);
    server.on("data", (data) => {
      if (!armed || !data.includes("appended")) return void client.write(data);
      armed = false;
      cuts++;
      client.destroy();
      server.destroy();
    });
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void proxy.close());
  await once(proxy, "listening");
  const through = Object.assign(new URL(url), { port: (proxy.address() as AddressInfo).port });
  const store = await openStore({ url: through.href, schema: newSchema() });
  const post = await poster(store, "w/1");

  armed = true;
  await post("once");
  expect(cuts).toBe(1);
  expect(await postsOf(store, "w/1")).toEqual(["once"]);
});

it("tells a watcher by NOTIFY, again after its connection is cut", async () => {
  const schema = newSchema();
  const [watching, writing] = [await openStore({ schema }), await openStore({ schema })];
  const post = await poster(writing, "w/1");
  const listeners = `FROM pg_stat_activity WHERE query = 'LISTEN "awf_${watching.id}"' AND state = 'idle'`;
  let calls = 0;
  watching.watch(() => calls++);

  for (const round of ["first", "second"]) {
    await expect.poll(() => sql(`SELECT pid ${listeners}`)).toHaveLength(1);
    // More calls than the poll could make before this gives up.
    const wanted = calls + 50;
    for (const n of numbers(50)) await post(`${round} ${n}`);
    await expect.poll(() => calls).toBeGreaterThanOrEqual(wanted);
    await sql(`SELECT pg_terminate_backend(pid, 60000) ${listeners}`);
  }
});

it("keeps a lease while its holder's code blocks, until it is given back", async () => {
  const schema = newSchema();
  const { leases } = await openStore({ schema, lease: "1s" });
  const release = await leases.hold("mine");
  const renewal = async () =>
    (await sql(`SELECT renewed_at FROM ${schema}.leases`))[0].renewed_at.toISOString();
  const since = await renewal();
  const waitForRenewal = `
    const client = new (require("pg").Client)(process.argv[1]);
    const renewed = "SELECT FROM ${schema}.leases WHERE renewed_at > timestamptz '${since}' + length";
    client.connect().then(async () => {
      while ((await client.query(renewed)).rowCount === 0) await client.query("SELECT pg_sleep(0.1)");
      await client.end();
    });`;
  execFileSync(process.execPath, ["-e", waitForRenewal, url], {
    cwd: new URL("../../store-postgres", import.meta.url),
    timeout: 60_000,
  });

  await expect.poll(() => leases.held(["mine", "never"])).toEqual(new Set(["mine"]));
  await release();
  expect(await leases.held(["mine"])).toEqual(new Set());
});

describe("the format", () => {
  const formatOf = async (schema: string) =>
    (await sql(`SELECT version FROM ${schema}.record`))[0].version;

  /** Has the run `w/1`. */
  async function formatOneSchema() {
    const schema = newSchema();
    await poster(await openStore({ schema }), "w/1");
    expect(await formatOf(schema)).toBe(2);
    await sql(`UPDATE ${schema}.record SET version = 1`);
    return schema;
  }

  it("is 2 in a new record, and is raised from 1 only by an append that goes in", async () => {
    const schema = await formatOneSchema();
    const store = await openStore({ schema });
    const [[summary], entries] = [await store.runs(), await store.read("w/1", 0)];
    const append = (ref: string, position: number) =>
      store.append({ position, entries, summary: { ...summary, ref } });

    expect(await append("w/1", 0)).toEqual({ kind: "conflict" });
    expect(await append("w/2", 2)).toEqual({ kind: "conflict" });
    expect(await append("W/1", 2)).toEqual({ kind: "clash", ref: "w/1" });
    await sql(`ALTER TABLE ${schema}.entries ADD CONSTRAINT fail CHECK (false) NOT VALID`);
    await expect(append("w/1", 2)).rejects.toMatchObject({ code: "unreachable" });
    expect(await formatOf(schema)).toBe(1);

    await sql(`ALTER TABLE ${schema}.entries DROP CONSTRAINT fail`);
    expect(await append("w/1", 2)).toEqual({ kind: "appended" });
    expect(await formatOf(schema)).toBe(2);
  });

  it("is raised by many first appends at once, and none is lost", async () => {
    const schema = await formatOneSchema();
    const stores = await Promise.all(numbers(6).map(() => openStore({ schema })));
    await Promise.all(stores.map((store, n) => poster(store, `w/new-${n}`)));
    expect(await sql(`SELECT version, head::int FROM ${schema}.record`)).toEqual([
      { version: 2, head: 14 },
    ]);
  });
});

describe("a record that cannot be used", () => {
  const failure = (code: string, words: string) => ({
    code,
    message: expect.stringContaining(words),
  });

  it("is not created by a reader", async () => {
    const schema = newSchema();
    await expect(postgres({ url, schema }).open()).rejects.toMatchObject({ code: "no-run" });
    expect(await sql(`SELECT FROM pg_namespace WHERE nspname = '${schema}'`)).toEqual([]);
  });

  it("is explained, without the password", async () => {
    const cases = [
      [{ password: "hunter2" }, "refused the login"],
      [{ pathname: "/absent" }, "createdb"],
      [{ port: await freePort() }, "cannot be reached"],
    ] as const;
    for (const [change, words] of cases) {
      const wrong = Object.assign(new URL(url), change);
      const error = await postgres({ url: wrong.href })
        .open()
        .catch((thrown) => thrown);
      expect(error).toMatchObject(failure("unreachable", words));
      expect(error.message).not.toContain(wrong.password);
    }
  });

  it("is left alone when a newer awf has written it", async () => {
    const schema = newSchema();
    const post = await poster(await openStore({ schema }), "w/1");
    await sql(`UPDATE ${schema}.record SET version = 999`);
    const newer = failure("unsupported-version", "newer awf");
    await expect(post("late")).rejects.toMatchObject(newer);
    await expect(openStore({ schema })).rejects.toMatchObject(newer);
    expect(await sql(`SELECT version, head::int FROM ${schema}.record`)).toEqual([
      { version: 999, head: 2 },
    ]);
  });

  it("fails its writers when it is dropped, and when it is made anew", async () => {
    const schema = newSchema();
    const post = await poster(await openStore({ schema }), "w/1");
    await sql(`DROP SCHEMA ${schema} CASCADE`);
    await expect(post("a")).rejects.toMatchObject(failure("unreachable", "dropped or replaced"));
    await poster(await openStore({ schema }), "w/1");
    await expect(post("b")).rejects.toMatchObject(failure("unreachable", "dropped or replaced"));
  });
});
