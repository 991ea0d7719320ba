import { answer, noAnswer } from "@awf/testing";
import { z } from "@awf/workflow";
import { expect, test } from "vitest";
import { flow, HOUR, open, result } from "../test-support/flows.ts";

test("a stage records its parsed value and summary, and names its operations", async () => {
  const options = {
    result: z.object({ on: z.coerce.date() }),
    summary: ({ on }) => `${on.getTime()}`,
  };
  const run = await flow(
    async (wf) => {
      const { on } = await wf.stage("plan", options, async () => {
        await result(...(await open(wf, "a")), { label: "draft" });
        return { on: new Date(5) };
      });
      return on.getTime();
    },
    { agents: { a: answer("ok") } },
  );
  expect(run.value).toBe(5);
  expect(run.stages).toMatchObject([{ stage: "plan", result: { ok: true, summary: "5" } }]);
  expect(run.usage).toMatchObject([{ stage: "plan", label: "draft" }]);
});

test.each([
  [
    "twice",
    async (wf) => [await wf.stage("s", () => 1), await wf.stage("s", () => 1)],
    "already run",
  ],
  ["nested", (wf) => wf.stage("s", () => wf.stage("t", () => 1)), "one at a time"],
  ["misfit", (wf) => wf.stage("s", { result: z.string() }, () => 1), "does not fit its schema"],
  ["not JSON", (wf) => wf.stage("s", () => ({ seen: [new Map()] })), "seen[0] is a Map"],
  ["a Date from a step", (wf) => wf.step("s", () => new Date()), "it is a Date"],
])("%s fails the run", async (_name, code, reason) => {
  const { ending } = await flow(code);
  expect(ending).toMatchObject({ outcome: "failed", reason: expect.stringContaining(reason) });
});

test.each([
  ["failed", () => Promise.reject(new Error("boom"))],
  ["stopped", (wf) => wf.stop("boom")],
])("a run that ends %s names its stage", async (outcome, code) => {
  const run = await flow((wf) => wf.stage("build", () => code(wf)));
  expect(run.ending).toEqual({ outcome, reason: "boom", stage: "build" });
});

test("a turn's timeout never reaches past its stage's, nor a stage's past the run's", async () => {
  const code = (wf) =>
    wf.stage("s", { timeout: "2h" }, async () =>
      result(...(await open(wf, "a")), { timeout: "9h" }),
    );
  for (const [timeout, hours, reason] of [
    ["5h", 2, "stage s timed out"],
    ["1h", 1, "the run timed out"],
  ]) {
    const run = await flow(code, { agents: { a: noAnswer.hang() }, timeout });
    expect(run.ending).toEqual({ outcome: "timed-out", reason, stage: "s" });
    expect(run.usage[0].endedAt - run.usage[0].startedAt).toBe(hours * HOUR);
  }
});

test("the code can catch a stage's timeout and go on", async () => {
  const run = await flow(
    async (wf) => {
      const [a] = await open(wf, "a");
      const first = await wf
        .stage("s", { timeout: "1m" }, () => result(a))
        .catch(({ code }) => code);
      return [first, await wf.stage("t", () => result(a))];
    },
    { agents: { a: [noAnswer.hang(), answer("ok")] } },
  );
  expect(run.value).toEqual(["timed-out", "ok"]);
});

test("code that swallows every error cannot outlive the run's deadline", async () => {
  const run = await flow(
    async (wf) => {
      const [a] = await open(wf, "a");
      for (;;) await result(a).catch(() => undefined);
    },
    { agents: { a: noAnswer.hang() }, timeout: "1h" },
  );
  expect(run.ending.outcome).toBe("timed-out");
});
