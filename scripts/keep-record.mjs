// node scripts/keep-record.mjs: keeps a record made by the built awf, as SQL, for later versions to
// open and continue. Run it for each release; it replaces only the file of its own version.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { hostname, tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { openDatabase } from "./open-database.mjs";

const near = (path) => fileURLToPath(new URL(path, import.meta.url));
const AWF = near("../packages/cli/bin/awf.js");
const RECORDS = near("../packages/cli/e2e/fixtures/records");
/** Above any system's highest. */
const NO_PID = 99_999_999;

const cwd = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "awf-kept-")));
const env = { AWF_HOME: join(cwd, "home"), PATH: "/usr/bin:/bin" };
const awf = (...words) =>
  execFileSync(process.execPath, [AWF, ...words], { cwd, env, encoding: "utf8", stdio: "pipe" });
const describe = (id) => JSON.parse(awf("runs", id, "--json"));

try {
  for (const file of ["flow.ts", "scripts.ts"])
    fs.copyFileSync(join(RECORDS, file), join(cwd, file));
  await makeRuns();
  const file = join(RECORDS, `${awf("--version").trim()}.sql`);
  fs.writeFileSync(file, dump(join(cwd, ".awf/runs/_record.db")));
  console.log(file);
} finally {
  fs.rmSync(cwd, { recursive: true, force: true, maxRetries: 5 });
}

async function makeRuns() {
  await begin("completed", "parked");
  awf("reply", "completed", "a", "Yes.");
  awf("emit", "completed", "build", '{"n":2}');
  await until("completed", ({ outcome }) => {
    awf("tick");
    return outcome === "completed";
  });

  await begin("parked", "parked");
  assert(describe("parked").wakeAt, "Its timer fired before it parked. Try again.");

  fs.writeFileSync(join(cwd, "hold"), "");
  await begin("crashed", "running");
  // No command may look at the record from here on, or it would record the death.
  const entries = awf("logs", "crashed", "--json").trim().split("\n").map(JSON.parse);
  process.kill(entries.findLast((entry) => entry.process).process.pid, "SIGKILL");
}

async function begin(id, outcome) {
  awf("run", "flow.ts", "--id", id, "--rehearse", "scripts.ts");
  awf("emit", id, "build", '{"n":1}', "--event-id", "first");
  await until(
    id,
    (run) => run.outcome === outcome && run.agents[0].state !== "working" && run.questions[0],
  );
}

async function until(id, holds) {
  for (const end = Date.now() + 60_000; !holds(describe(id)); await sleep(100))
    assert(Date.now() < end, awf("logs", id));
}

function dump(file) {
  const database = openDatabase(file);
  const all = (sql) => database.prepare(sql).all();
  const objects = all("SELECT type, name, sql FROM sqlite_schema WHERE name NOT LIKE 'sqlite_%'");
  const lines = [
    ...["application_id", "user_version"].map(
      (name) => `PRAGMA ${name} = ${all(`PRAGMA ${name}`)[0][name]}`,
    ),
    ...objects.map(({ sql }) => sql),
    ...objects
      .filter(({ type }) => type === "table")
      .flatMap(({ name }) =>
        all(`SELECT * FROM ${name}`).map(
          (row) => `INSERT INTO ${name} VALUES (${Object.values(row).map(literal).join(", ")})`,
        ),
      ),
  ];
  database.close();
  return `${lines.join(";\n")};\n`;
}

/** What belongs to this machine becomes a placeholder, for the test to fill in with its own. */
function literal(value) {
  if (typeof value !== "string") return String(value);
  const text = value
    .replaceAll(cwd, "{{project}}")
    .replaceAll(JSON.stringify(AWF), '"{{awf}}"')
    .replaceAll(JSON.stringify(process.execPath), '"{{node}}"')
    .replaceAll(`"host":${JSON.stringify(hostname())}`, '"host":"{{host}}"')
    .replace(/"pid":\d+(,"pidNamespace":"[^"]*")?/g, `"pid":${NO_PID}{{namespace}}`);
  return `'${text.replaceAll("'", "''")}'`;
}
