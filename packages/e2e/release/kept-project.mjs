// A scratch project in which one awf plays a scenario: to keep its record, or to go on from one.
import assert from "node:assert/strict";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { ROOT } from "../../../scripts/packaging/packages.mjs";

export const TODAYS_AWF = join(ROOT, "packages/cli/bin/awf.js");
export const RECORDS = join(ROOT, "packages/e2e/fixtures/records");

export const recordFile = (version, store, scenario) =>
  join(RECORDS, version, store, `${scenario}.sql`);

/** Call `remove` when done. Without a `scenario`, the folder has no workflow. */
export function keptProject({ awf = TODAYS_AWF, store, scenario }) {
  const dir = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "awf-kept-")));
  const env = { AWF_HOME: join(dir, "home"), PATH: "/usr/bin:/bin" };
  if (scenario) {
    fs.cpSync(join(RECORDS, "scenarios"), dir, { recursive: true });
    fs.renameSync(join(dir, `${scenario}.ts`), join(dir, "flow.ts"));
  }
  fs.writeFileSync(join(dir, "effects"), "");

  const project = { dir, env, awf };
  function install(path) {
    const link = join(dir, "node_modules/@awf/store-postgres");
    fs.rmSync(link, { force: true });
    fs.mkdirSync(dirname(link), { recursive: true });
    fs.symlinkSync(join(path, "../../../store-postgres"), link);
    project.awf = path;
  }
  install(awf);

  const options = { cwd: dir, env, extendEnv: false, stdin: "ignore", reject: false };
  const run = (...words) =>
    execa(process.execPath, [project.awf, ...words], { ...options, timeout: 120_000 });
  async function json(...words) {
    const { stdout, failed, message } = await run(...words, "--json");
    assert(!failed, message);
    return stdout.split("\n").flatMap((line) => (line ? [JSON.parse(line)] : []));
  }

  return {
    dir,
    record: store.attach(project),
    /** Later commands use this `awf.js`, and the `store-postgres` that is beside its package. */
    install,
    /** Starts awf. The result resolves when it ends, whatever its exit code. */
    run,
    /** The lines that a command prints with `--json`. Rejects if the command fails. */
    json,
    /** Sorted, since parallel items race. */
    effects: () => fs.readFileSync(join(dir, "effects"), "utf8").split("\n").filter(Boolean).sort(),

    /** Plays each move, and gives the run's entries after the last. */
    async play(moves) {
      let entries;
      for (const { outcome, words, phase } of moves) {
        fs.writeFileSync(join(dir, "phase"), phase);
        const { stdout, stderr, signal } = await run(...words);
        if (outcome === undefined) {
          assert.equal(signal, "SIGKILL", stderr);
          continue;
        }
        // A reply or an event returns once the next attempt has started.
        entries = await json("logs", "r1", "--follow");
        const { ending } = entries.findLast(({ type }) => type === "attempt-ended");
        const story = `awf ${words.join(" ")}\n${stdout}\n${stderr}\n${JSON.stringify(ending)}`;
        assert.equal(ending.outcome, outcome, `The run is not ${outcome} after ${story}`);
      }
      return entries;
    },
    remove: () => fs.rmSync(dir, { recursive: true, force: true, maxRetries: 5 }),
  };
}

/** Restores a scenario's record, takes its run to the end in one of its ways, and checks that. */
export async function finish(project, sql, { diverged = [] }, { moves, effects, value }) {
  const kept = entriesIn(await project.record.restore(sql));
  const stale = kept.filter(({ type }) => type === "diverged").map((entry) => entry.stale);
  assert.deepEqual(stale, diverged);

  const entries = await project.play(moves);
  assert.deepEqual(project.effects(), effects.toSorted());
  assert.deepEqual(entries.at(-1).ending.value, value);
  // All that was stored is still there, as it was.
  const bodies = entries.map(({ v: _v, ref: _ref, ...body }) => body);
  assert.deepEqual(bodies.slice(0, kept.length), kept);
  // No scenario has a new question after its record was kept, so one would be a repeat.
  const asked = bodies.slice(kept.length).filter(({ asks }) => asks);
  assert.deepEqual(asked, []);
}

/** The entries in a dump of either store, in order. */
function entriesIn(sql) {
  const rows = [...sql.matchAll(/^INSERT INTO \S*entries VALUES \(.*?, '(\{.*\})'\);$/gm)];
  assert(rows.length > 0, "The record has no entries.");
  return rows.map(([, body]) => JSON.parse(body.replaceAll("''", "'")));
}
