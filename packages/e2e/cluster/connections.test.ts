import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { TLSSocket } from "node:tls";
import { expect, inject, it, onTestFinished } from "vitest";
import { newSchema, openStore, poster, postsOf, sql } from "./records.ts";

const url = inject("postgres");

/** A server in front of Postgres. `forward` joins a caller to that. Gives the URL through it. */
async function inFront(accept: (caller: Socket, forward: (from: Socket) => void) => void) {
  const target = new URL(url);
  const forward = (from: Socket) => {
    const server = connect(Number(target.port), target.hostname).on("error", () => {});
    from.on("error", () => {}).on("close", () => server.destroy());
    from.pipe(server).pipe(from);
  };
  const front = createServer((caller) => {
    caller.on("error", () => {});
    accept(caller, forward);
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void front.close());
  await once(front, "listening");
  return Object.assign(new URL(url), { port: (front.address() as AddressInfo).port }).href;
}

it("names the two settings that each get past a private CA", async () => {
  const folder = mkdtempSync(join(tmpdir(), "awf-tls-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const request = "req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=localhost";
  const names = ["-addext", "subjectAltName=DNS:localhost,IP:127.0.0.1"];
  execFileSync("openssl", [...request.split(" "), ...names], { cwd: folder, stdio: "ignore" });
  const [key, cert] = ["key", "cert"].map((name) => readFileSync(join(folder, name)));
  const secured = await inFront((caller, forward) =>
    caller.once("data", () => {
      // Postgres's yes to a request for TLS.
      caller.write("S");
      forward(new TLSSocket(caller, { isServer: true, key, cert }));
    }),
  );
  const open = (more: string) =>
    openStore({ url: `${secured}?sslmode=require${more}`, schema: newSchema() });

  await expect(open("")).rejects.toThrow(/sslrootcert.*uselibpqcompat=true/);
  for (const setting of [`&sslrootcert=${join(folder, "cert")}`, "&uselibpqcompat=true"])
    expect(await (await open(setting)).head()).toBe(0);
});

/** Stands in for PgBouncer, which answers with 08P01 while it has no server. */
async function pooler() {
  const fields = Buffer.from("SFATAL\0C08P01\0Mserver conn crashed?\0\0");
  const failure = Buffer.concat([Buffer.from([69, 0, 0, 0, fields.length + 4]), fields]);
  const callers = new Set<Socket>();
  let refusals = 0;
  const through = await inFront((caller, forward) => {
    if (refusals-- > 0) return void caller.once("data", () => caller.end(failure));
    callers.add(caller);
    forward(caller);
  });
  return {
    url: through,
    /** Drops every connection, and refuses the next three. */
    loseServer() {
      refusals = 3;
      for (const caller of callers) caller.destroy();
    },
  };
}

it("writes through a pooler that loses its server for a while", async () => {
  const { url, loseServer } = await pooler();
  const store = await openStore({ url, schema: newSchema() });
  const post = await poster(store, "w/1");
  loseServer();
  await post("once");
  expect(await postsOf(store, "w/1")).toEqual(["once"]);
});

it("keeps a lease whose holder gets through just after a process that saw no outage", async () => {
  const schema = newSchema();
  const { leases } = await openStore({ schema });
  // The server's start counts as a renewal, so only a lease of no length has surely lapsed.
  await sql(`INSERT INTO ${schema}.leases VALUES ('theirs', '0s', now())`);
  const held = leases.held(["theirs"]);
  const looked = `SELECT FROM pg_stat_activity WHERE state = 'idle' AND query LIKE 'SELECT token%${schema}%'`;
  await expect.poll(() => sql(looked), { interval: 5 }).toHaveLength(1);
  await sql(`UPDATE ${schema}.leases SET length = '1 minute', renewed_at = now()`);
  expect([...(await held)]).toEqual(["theirs"]);
});

it("gives a lease its grace after an outage in which Postgres did not restart", async () => {
  const { url, loseServer } = await pooler();
  const schema = newSchema();
  const { leases } = await openStore({ url, schema });
  await sql(`INSERT INTO ${schema}.leases VALUES ('theirs', '5s', now() - interval '1 hour')`);
  const held = async () => [...(await leases.held(["theirs"]))];
  await expect.poll(held).toEqual([]);
  loseServer();
  expect(await held()).toEqual(["theirs"]);
  await expect.poll(held).toEqual([]);
});
