import { expect, test } from "vitest";
import { workflowFile } from "../test-support/index.ts";
import { team } from "./machines.ts";

test("two workers start a schedule's slot once, from their own checkouts", async () => {
  const flow = workflowFile("run: () => process.cwd(),");
  const { machine, store, entries, reaches } = await team({ "flow.ts": flow });
  const [one, two, desk] = [await machine("one"), await machine("two"), await machine("desk")];
  const add = ["schedule", "add", "flow.ts", "--remote", "--tz", "UTC"];
  await desk.json(...add, "--cron", "0 0 2 1 1 * 2090");
  await desk.awf(["service", "stop"]);

  // Its only slot is moved into the past, as if every machine had been off then.
  const [note] = (await store.notes?.list("schedule/")) ?? [];
  const missed = { ...Object(note?.value), cron: "0 0 2 1 1 * 2020", addedAt: 0 };
  await store.notes?.put("schedule/flow", missed, note?.version);
  await Promise.all([one.worker(), two.worker()]);

  const ref = "flow/flow-20200101T020000Z";
  await reaches(ref, "completed");
  const endings = await entries(ref, "attempt-ended");
  expect(endings).toHaveLength(1);
  expect([one.dir, two.dir]).toContain(endings[0]?.ending.value);
  await expect
    .poll(() => desk.json("schedule", "list"))
    .toMatchObject([{ slots: [{ outcome: "started", ref }] }]);
});
