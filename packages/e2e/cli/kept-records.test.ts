import { readdirSync, readFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { pidNamespace } from "../../client/src/liveness/liveness.ts";
import { openDatabase } from "../../store-sqlite/src/driver.ts";
import { AWF_BIN, jsonLines } from "../test-support/index.ts";
import { watchedProject } from "../test-support/waiting-runs.ts";

// packages/e2e/release/keep-record.mjs makes these. One that a released awf made is never edited.
const RECORDS = new URL("../fixtures/records/", import.meta.url);
const fixture = (name: string) => readFileSync(new URL(name, RECORDS), "utf8");

const VALUE = { stage: "then", step: "then", turn: "then", answer: "Yes.", builds: [1, 2] };

async function projectWith(record: string) {
  const project = await watchedProject({
    "flow.ts": fixture("flow.ts"),
    "scripts.ts": fixture("scripts.ts"),
    ".awf/runs/_record.db": "",
    later: "",
  });
  const namespace = pidNamespace();
  const here: Record<string, string> = {
    project: project.dir,
    awf: AWF_BIN,
    node: process.execPath,
    host: hostname(),
    namespace: namespace ? `,"pidNamespace":"${namespace}"` : "",
  };
  const sql = fixture(record).replace(/\{\{(\w+)\}\}/g, (_all, name) => here[name]);
  const database = openDatabase(join(project.dir, ".awf/runs/_record.db"));
  database.exec(`PRAGMA journal_mode = WAL; BEGIN; ${sql} COMMIT`);
  database.close();
  return project;
}

test.each(readdirSync(RECORDS).filter((name) => name.endsWith(".sql")))(
  "the runs in %s are read, woken and continued, with nothing done again",
  async (record) => {
    expect(new Set(fixture(record).match(/"\/[^"]*"/g))).toEqual(new Set(['"/usr/bin:/bin"']));
    const project = await projectWith(record);
    expect(await project.json(["runs", "completed"])).toMatchObject({ value: VALUE });
    expect(jsonLines((await project.awf(["inbox", "--open", "--json"])).stdout)).toMatchObject([
      { ref: "kept/parked", text: "Ship?" },
      { ref: "kept/crashed", text: "Ship?" },
    ]);
    expect(await project.json(["runs", "crashed"])).toMatchObject({ outcome: "interrupted" });
    const continued = await project.json(["run", "flow.ts", "--id", "crashed", "--continue"]);
    expect(continued).toMatchObject({ outcome: "parked" });

    for (const id of ["parked", "crashed"]) {
      const emit = (...words: string[]) => project.json(["emit", id, "build", ...words]);
      expect(await project.json(["reply", id, "a", "Yes."])).toMatchObject({ exit: 0 });
      expect(await emit('{"n":9}', "--event-id", "first")).toMatchObject({ outcome: "duplicate" });
      expect(await emit('{"n":2}')).toMatchObject({ ok: true });
    }
    // The timers of a record that has only just been made are still to fire.
    project.start(["tick", "--watch"]);
    for (const id of ["parked", "crashed"]) {
      expect((await project.reaches("completed", id)).value).toEqual(VALUE);
      expect(await project.entries("post", id)).toHaveLength(1);
    }
  },
);
