import { answer, noAnswer } from "@awf/testing";
import { expect, test } from "vitest";
import { ask, flow, HOUR, pair, result } from "../test-support/flows.ts";

const overloaded = (details) => noAnswer.failed("overloaded", { retryable: true, ...details });
const took = ({ usage: [{ startedAt, endedAt }] }) => endedAt - startedAt;
const withRetry = (retry, a) =>
  flow(
    async (wf) =>
      result(await wf.agents.open({ key: "a", runtime: "codex", retry }), { timeout: "1s" }),
    {
      agents: { a },
    },
  );

test("a retryable failure is tried again with backoff, and with the turn's clock stopped", async () => {
  const run = await withRetry(undefined, [overloaded(), overloaded(), answer("ok")]);
  expect([run.value, took(run), run.usage.length]).toEqual(["ok", 10_000, 1]);
});

test.each([
  ["by default", undefined, overloaded(), 3],
  ["with `tries`", { tries: 5 }, overloaded(), 5],
  ["when `within` runs out", { tries: 99, within: "1m" }, overloaded(), 5],
  ["with `retry: false`", false, overloaded(), 1],
  ["when it is not retryable", undefined, noAnswer.failed(), 1],
  ["when `retryAt` is too far off", undefined, overloaded({ retryAt: Date.now() + HOUR }), 1],
])("%s, it gives up", async (_when, retry, failure, tries) => {
  const run = await withRetry(retry, failure);
  expect([run.value, run.turnsOf("a").length]).toEqual(["failed", tries]);
});

test("a long `within` sits out a usage limit", async () => {
  const retryAt = Date.now() + 5 * HOUR;
  const run = await withRetry({ within: "6h" }, [overloaded({ retryAt }), answer("ok")]);
  expect([run.value, run.usage[0].endedAt]).toEqual(["ok", retryAt]);
});

test("`within` alone goes on for that long, when the limit names no reset", async () => {
  const run = await withRetry({ within: "6h" }, overloaded());
  expect([run.value, took(run)]).toEqual(["failed", 6 * HOUR]);
});

test("a turn that a message started is retried, with its message", async () => {
  const run = await flow(async (wf) => result((await pair(wf)).a), {
    agents: { a: answer((turn) => ask(turn, "b")) },
    messages: { b: [overloaded(), (message) => message.reply(`On "${message.text}": yes.`)] },
  });
  expect(run.value).toBe('On "Which?": yes.');
});
