import { rm } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { workflowFile } from "../test-support/index.ts";
import { START } from "../test-support/waiting-runs.ts";
import { team } from "./machines.ts";

const REF = "flow/r1";
const FILES = {
  "flow.ts": workflowFile(`events: { go: z.object({}) },
    async run(wf) {
      await wf.race("first", { go: wf.signal("go") });
      await wf.race("second", { go: wf.signal("go") });
    }`),
};

test("a worker that lacks the file passes the run on, and it is held only if all do", async () => {
  const { machine, workersOf, entries, endings, reaches } = await team(FILES, { lease: "4s" });
  const [desk, one, two] = [await machine("desk"), await machine("one"), await machine("two")];
  await one.worker();
  await desk.awf([...START, "--remote"]);
  await two.worker();

  await rm(join(one.dir, "flow.ts"));
  await desk.awf(["emit", "r1", "go"]);
  await expect.poll(() => endings(REF)).toEqual(["parked", "parked"]);
  expect(await workersOf(REF)).toEqual(["one", "two"]);
  expect(await entries(REF, "wake-failed")).toMatchObject([{ worker: "one" }]);
  expect(await entries(REF, "held")).toEqual([]);

  await rm(join(two.dir, "flow.ts"));
  await desk.awf(["emit", "r1", "go"]);
  await expect.poll(() => entries(REF, "held")).toMatchObject([{ code: "load" }]);
  await one.write(FILES);
  const [{ next }] = await entries(REF, "held");
  expect((await desk.shell(next)).code).toBe(0);
  await reaches(REF, "completed");
  expect(await workersOf(REF)).toEqual(["one", "two", "one"]);
});
