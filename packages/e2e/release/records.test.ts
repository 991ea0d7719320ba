import { readFileSync } from "node:fs";
import { join } from "node:path";
import { execaNode } from "execa";
import { expect, test } from "vitest";
import { ROOT } from "../../../scripts/packaging/packages.mjs";
import { RECORDS, TODAYS_AWF } from "./kept-project.mjs";
import { testFormats, testKeptScenarios, testProject } from "./record-tests.ts";
import { RELEASE, releasedAwf, releasedSource } from "./released.mjs";
import { SCENARIOS } from "./scenarios.mjs";
import { sqlite } from "./stores.mjs";

testKeptScenarios(sqlite);
testFormats(sqlite);

test("today's awf wakes a run with itself, though the release is still installed elsewhere", async () => {
  const project = testProject(sqlite, "race-loop");
  project.install(await releasedAwf());
  await project.play(SCENARIOS["race-loop"].make.slice(0, 1));

  project.install(TODAYS_AWF);
  const { stdout } = await project.run("emit", "r1", "stop", "{}", "--json");
  expect(JSON.parse(stdout)).toMatchObject({ outcome: "accepted", ok: true });
  await expect.poll(() => project.json("runs", "r1")).toMatchObject([{ outcome: "completed" }]);
});

test.each([`${RELEASE.version}.sql`, "flow.ts", "scripts.ts"])(
  "%s is as it was released",
  async (name) => {
    const released = join(await releasedSource(), "packages/cli/e2e/fixtures/records", name);
    expect(readFileSync(join(RECORDS, name), "utf8")).toBe(readFileSync(released, "utf8"));
  },
);

test("keep-record refuses to replace the release's records", async () => {
  const words = ["--awf", await releasedAwf()];
  expect(
    await execaNode(join(ROOT, "packages/e2e/release/keep-record.mjs"), words, { reject: false }),
  ).toMatchObject({
    exitCode: 1,
    stdout: "",
    stderr: expect.stringContaining("a released one is never replaced"),
  });
});
