import { answer, noAnswer } from "@awf/testing";
import { expect, test } from "vitest";
import { flow, open, result } from "../test-support/flows.ts";

const runAgent = (wf) => async (key) => result(...(await open(wf, key)));

test("results keep the items' order, within the concurrency, and nest", async () => {
  let active = 0;
  let most = 0;
  const item = async (n) => {
    most = Math.max(most, ++active);
    for (let tick = 0; tick < 4 - n; tick++) await new Promise(setImmediate);
    active--;
    return [n];
  };
  const run = await flow((wf) =>
    wf.parallel(["x"], () => wf.parallel([1, 2, 3], item, { concurrency: 2 })),
  );
  expect([run.value, most]).toEqual([[[[1], [2], [3]]], 2]);
});

test("one throw cancels the others and starts no more", async () => {
  const run = await flow(
    (wf) =>
      wf.parallel(
        ["slow", "bad", "never"],
        async (key) => {
          if ((await runAgent(wf)(key)) === "no") throw new Error("bad item");
        },
        { concurrency: 2 },
      ),
    { agents: { slow: noAnswer.hang(), bad: answer("no") } },
  );
  expect(run.ending).toMatchObject({ outcome: "failed", reason: "bad item" });
  expect(run.usage.map(({ agent, outcome }) => [agent, outcome])).toEqual([
    ["slow", "cancelled"],
    ["bad", "answered"],
  ]);
});

test("with settle the others go on, and a timeout fails only what is unfinished", async () => {
  const run = await flow(
    (wf) =>
      wf.parallel(["quick", "slow", "no key"], runAgent(wf), {
        settle: true,
        timeout: "1h",
        label: "checks",
      }),
    { agents: { quick: answer("ok"), slow: noAnswer.hang() } },
  );
  expect(run.value).toMatchObject([
    { ok: true, value: "ok" },
    { ok: false, error: { message: "checks timed out" } },
    { ok: false, error: { message: expect.stringContaining("cannot be a key") } },
  ]);
});

test("stop ends the attempt even inside settle", async () => {
  const run = await flow((wf) => wf.parallel([1], () => wf.stop("enough"), { settle: true }));
  expect(run.ending).toMatchObject({ outcome: "stopped", reason: "enough" });
});

test("a concurrency of 0 is refused rather than run for ever", async () => {
  const run = await flow((wf) => wf.parallel([1], () => 1, { concurrency: 0 }));
  expect(run.ending.reason).toContain("`concurrency` is a whole number from 1");
});
