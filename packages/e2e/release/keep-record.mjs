// node packages/e2e/release/keep-record.mjs [--awf path/to/awf.js]: keeps records made by an awf, as SQL, for
// later versions to open and continue. The default is this checkout's built awf. It writes only the
// files that its version lacks, and never replaces one.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { dirname, join, relative } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { startPostgres } from "../../../scripts/cluster/servers.mjs";
import { finish, keptProject, RECORDS, recordFile, TODAYS_AWF } from "./kept-project.mjs";
import { SCENARIOS } from "./scenarios.mjs";
import { postgres, sqlite } from "./stores.mjs";

const { values } = parseArgs({ options: { awf: { type: "string", default: TODAYS_AWF } } });
const awf = fs.realpathSync(values.awf);
const version = execFileSync(process.execPath, [awf, "--version"], { encoding: "utf8" }).trim();

let written = 0;
let server;
try {
  await keep(join(RECORDS, `${version}.sql`), () => within({ store: sqlite }, threeRuns));
  for (const scenario of Object.keys(SCENARIOS)) {
    await keep(recordFile(version, "sqlite", scenario), () => recordOf(scenario, sqlite));
    await keep(recordFile(version, "postgres", scenario), async () => {
      server ??= await startPostgres();
      return recordOf(scenario, postgres(server.url));
    });
  }
} finally {
  await server?.stop();
}
if (written === 0) {
  console.error(
    `Every record of ${version} is kept already, and a released one is never replaced. If ${version} is not released, delete its files first.`,
  );
  process.exitCode = 1;
}

async function keep(file, make) {
  if (fs.existsSync(file)) return;
  const sql = await make();
  fs.mkdirSync(dirname(file), { recursive: true });
  fs.writeFileSync(file, sql, { flag: "wx" });
  console.log(relative(".", file));
  written++;
}

async function within(options, work) {
  const project = keptProject({ awf, ...options });
  try {
    return await work(project);
  } finally {
    project.remove();
  }
}

async function recordOf(name, store) {
  const scenario = SCENARIOS[name];
  const sql = await within({ store, scenario: name }, async (project) => {
    await project.play(scenario.make);
    assert.deepEqual(project.effects(), scenario.made.toSorted());
    return project.record.dump();
  });
  // So that the tests ask of a later awf only what this one does itself.
  for (const way of Object.values(scenario.finishes))
    await within({ store, scenario: name }, (project) => finish(project, sql, scenario, way));
  return sql;
}

/** One SQLite record with a completed, a parked and a crashed run of `flow.ts`. */
async function threeRuns({ dir, json, record }) {
  for (const file of ["flow.ts", "scripts.ts"])
    fs.copyFileSync(join(RECORDS, file), join(dir, file));
  const describe = async (id) => (await json("runs", id))[0];

  async function until(id, holds) {
    for (const end = Date.now() + 60_000; !(await holds(await describe(id))); await sleep(100))
      if (Date.now() > end) assert.fail(JSON.stringify(await json("logs", id), null, 2));
  }
  async function begin(id, outcome) {
    await json("run", "flow.ts", "--id", id, "--rehearse", "scripts.ts");
    await json("emit", id, "build", '{"n":1}', "--event-id", "first");
    await until(
      id,
      (run) => run.outcome === outcome && run.agents[0].state !== "working" && run.questions[0],
    );
  }

  await begin("completed", "parked");
  await json("reply", "completed", "a", "Yes.");
  await json("emit", "completed", "build", '{"n":2}');
  await until("completed", async ({ outcome }) => {
    await json("tick");
    return outcome === "completed";
  });

  await begin("parked", "parked");
  assert((await describe("parked")).wakeAt, "Its timer fired before it parked. Try again.");

  fs.writeFileSync(join(dir, "hold"), "");
  await begin("crashed", "running");
  // No command may look at the record from here on, or it would record the death.
  const entries = await json("logs", "crashed");
  process.kill(entries.findLast((entry) => entry.process).process.pid, "SIGKILL");
  return record.dump();
}
