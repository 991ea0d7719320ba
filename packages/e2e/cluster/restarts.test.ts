import { setTimeout } from "node:timers/promises";
import { expect, inject, onTestFinished, test } from "vitest";
import { startPgBouncer, startPostgres, startTemporal } from "../../../scripts/cluster/servers.mjs";
import { tracedFlow, wording } from "../test-support/changing-runs.ts";
import { START } from "../test-support/waiting-runs.ts";
import { team } from "./machines.ts";
import { newSchema, openStore } from "./records.ts";

const REF = "flow/r1";
const LEASE_MS = 3000;
const ALL_STEPS = "before\nduring\nended\nafter\n";

/** The step `during` ends once there is a file `go`. The nap parks the run. */
const FILES = {
  ...wording(""),
  "did.log": "",
  ...tracedFlow(`await wf.step("before", () => did("before"));
    await wf.step("during", async () => {
      did("during");
      while (!existsSync("go")) await new Promise((resolve) => setTimeout(resolve, 20));
      did("ended");
    });
    await wf.sleep("nap", "1s");
    await wf.step("after", () => did("after"));
    return "done";`),
};

async function own<Server extends { stop(): Promise<void> }>(starting: Promise<Server>) {
  const server = await starting;
  onTestFinished(() => server.stop());
  return server;
}

/** A run that a worker has in mid-step, and that the desk follows. */
async function liveRun(servers: { postgres?: string; temporal?: string }) {
  const cluster = await team(FILES, { lease: `${LEASE_MS}ms`, ...servers });
  const [one, desk] = [await cluster.machine("one"), await cluster.machine("desk")];
  const run = desk.start([...START, "--remote"]);
  await one.worker();
  await expect.poll(() => one.read("did.log")).toContain("during");
  return {
    ...cluster,
    desk,
    async endStep() {
      await one.write({ go: "" });
      await expect.poll(() => one.read("did.log")).toContain("ended");
    },
    async expectNothingRepeated() {
      const { code, stdout, stderr } = await run.finished;
      expect({ code, stdout }, stderr).toEqual({ code: 0, stdout: "done\n" });
      expect(await one.read("did.log")).toBe(ALL_STEPS);
      expect(await cluster.endings(REF)).not.toContain("interrupted");
    },
  };
}

test("Postgres is down for longer than a lease, and the step that ended meanwhile is recorded", async () => {
  const postgres = await own(startPostgres());
  const live = await liveRun({ postgres: postgres.url });
  await postgres.crash();
  await live.endStep();
  // The length of the outage is what is tested.
  await setTimeout(LEASE_MS);
  await postgres.start();
  await live.expectNothingRepeated();
});

test("Postgres restarts behind PgBouncer, which waits two leases before it reconnects", async () => {
  const postgres = await own(startPostgres());
  const settings = ["pool_mode = transaction", "server_login_retry = 6"];
  const bouncer = await own(startPgBouncer(postgres.url, settings));
  const live = await liveRun({ postgres: bouncer.url });
  await postgres.crash();
  await live.endStep();
  const list = () => live.desk.json("runs");
  await expect.poll(list).toMatchObject([{ error: expect.stringContaining("cannot be reached") }]);
  await postgres.start();
  // Each of these commands is new, and must not take a lease that nobody could renew for a death.
  await expect.poll(list).toMatchObject([{ runs: [{ ref: REF }] }]);
  await live.expectNothingRepeated();
});

test("Temporal restarts, and wakes the run that parked while it was down", async () => {
  const temporal = await own(startTemporal({ durable: true }));
  const live = await liveRun({ temporal: temporal.address });
  await temporal.crash();
  await live.endStep();
  await live.reaches(REF, "parked");
  await temporal.start();
  await live.expectNothingRepeated();
});

test("PgBouncer's own refusals are explained at once, though they have an outage's code", async () => {
  const { url } = await own(startPgBouncer(inject("postgres")));
  const open = (change: Partial<URL>) =>
    openStore({ url: Object.assign(new URL(url), change).href, schema: newSchema() });
  await expect(open({ password: "wrong" })).rejects.toThrow("refused the login");
  await expect(open({ username: "nobody" })).rejects.toThrow("refused the login");
  await expect(open({ pathname: "/other" })).rejects.toThrow("has no database");
  await expect(open({ search: "?options=-c%20a%3Db" })).rejects.toThrow("cannot be used");
}, 30_000);
