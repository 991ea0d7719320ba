// The tests of kept records, which are the same for each store.
import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { finish, keptProject, RECORDS, recordFile, TODAYS_AWF } from "./kept-project.mjs";
import { RELEASE, releasedAwf } from "./released.mjs";
import { SCENARIOS } from "./scenarios.mjs";
import type { sqlite } from "./stores.mjs";

type Store = typeof sqlite;

/** Call it inside a test: the folder goes when the test ends. */
export function testProject(store: Store, scenario: string) {
  const project = keptProject({ store, scenario });
  onTestFinished(project.remove);
  return project;
}

export function releasedRecord(store: Store, scenario: string): string {
  return readFileSync(recordFile(RELEASE.version, store.name, scenario), "utf8");
}

/** A test for each record that any version has kept in this store, and each way to finish it. */
export function testKeptScenarios(store: Store): void {
  const kept = readdirSync(RECORDS, { recursive: true, encoding: "utf8" })
    .filter((path) => basename(dirname(path)) === store.name)
    .map((path) => ({ version: dirname(dirname(path)), scenario: basename(path, ".sql") }));

  test("the release has a record of every scenario", () => {
    const all = Object.keys(SCENARIOS).map((scenario) => ({ version: RELEASE.version, scenario }));
    expect(kept).toEqual(expect.arrayContaining(all));
  });

  for (const { version, scenario } of kept) {
    for (const [how, way] of Object.entries(SCENARIOS[scenario].finishes)) {
      test(`${scenario}, kept by ${version}, ends after ${how} with no work repeated`, async () => {
        const sql = readFileSync(recordFile(version, store.name, scenario), "utf8");
        // It names no path of the machine that made it.
        expect(new Set(sql.match(/"\/[^"]*"/g))).toEqual(new Set(['"/usr/bin:/bin"']));
        await finish(testProject(store, scenario), sql, SCENARIOS[scenario], way);
      });
    }
  }
}

/** Today's awf and the released one, taking turns on one record. */
export function testFormats(store: Store): void {
  const scenario = "race-loop";
  const { make, finishes } = SCENARIOS[scenario];
  const [nextJob] = finishes["more events"].moves;

  async function expectRefusedByRelease(project: ReturnType<typeof testProject>) {
    expect(await project.record.format()).toBe(2);
    const before = [await project.record.dump(), project.effects()];
    project.install(await releasedAwf());
    for (const [exitCode, ...words] of [
      [3, "runs"],
      [3, "emit", "r1", "stop", "{}"],
      [2, "run", "flow.ts", "--id", "r1", "--continue"],
      [2, "run", "flow.ts", "--id", "r2", "--rehearse", "scripts.ts"],
    ]) {
      expect(await project.run(...words), words.join(" ")).toMatchObject({
        exitCode,
        stderr: expect.stringMatching(/^awf: unsupported-version: The record .+ a newer awf/),
      });
    }
    project.install(TODAYS_AWF);
    expect([await project.record.dump(), project.effects()]).toEqual(before);
  }

  test("reading leaves a record at format 1, and after an append the release refuses it", async () => {
    const project = testProject(store, scenario);
    await project.record.restore(releasedRecord(store, scenario));
    const before = await project.record.dump();
    for (const words of [["runs", "r1"], ["inbox"], ["logs", "r1"], ["tick"]])
      await project.json(...words);
    expect(await project.json("report")).toMatchObject([{ underWay: [{ status: "parked" }] }]);
    expect(await project.record.format()).toBe(1);
    expect(await project.record.dump()).toBe(before);
    project.install(await releasedAwf());
    expect(await project.json("runs", "r1")).toMatchObject([{ outcome: "parked" }]);

    project.install(TODAYS_AWF);
    await project.play([nextJob]);
    await expectRefusedByRelease(project);
  });

  test("a new record has format 2, which the release refuses", async () => {
    const project = testProject(store, scenario);
    await project.play(make.slice(0, 1));
    await expectRefusedByRelease(project);
  });
}
