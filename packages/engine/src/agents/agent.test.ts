import { setImmediate } from "node:timers/promises";
import { answer, noAnswer } from "@awf/testing";
import { tool, z } from "@awf/workflow";
import { expect, test } from "vitest";
import { flow, HOUR, open, result } from "../test-support/flows.ts";

const solo = (run, a) =>
  flow(async (wf) => run(...(await open(wf, "a")), wf), { agents: a ? { a } : {} });

test("the value is parsed by the schema, defaults and transforms included", async () => {
  const schema = z.object({
    n: z.number().default(7),
    word: z.string().transform((s) => s.length),
  });
  const run = await solo((a) => result(a, { schema }), answer(schema, { word: "four" }));
  expect(run.value).toEqual({ n: 7, word: 4 });
});

test("without a schema the answer is the text, even when it looks like JSON", async () => {
  expect((await solo((a) => result(a), answer('{"a":1}'))).value).toBe('{"a":1}');
});

test("runs on one agent go in the order they were called", async () => {
  const run = await solo(
    (a) => Promise.all(["x", "y", "z"].map((prompt) => result(a, { prompt }))),
    answer((turn) => `${turn.n}${turn.prompt}`),
  );
  expect(run.value).toEqual(["1x", "2y", "3z"]);
});

test("a silent agent is nudged once, within the same operation", async () => {
  const run = await solo((a) => result(a), noAnswer.silent());
  expect(run.value).toBe("unanswered");
  expect(run.turnsOf("a").map(({ nudge }) => nudge)).toEqual([false, true]);
  expect(run.usage).toHaveLength(1);
});

test("a nudge can bring the answer, and `nudge: false` gives up without one", async () => {
  const late = answer((turn) => (turn.nudge ? "late" : noAnswer.silent()));
  const run = await solo(async (a) => [await result(a), await result(a, { nudge: false })], late);
  expect(run.value).toEqual(["late", "unanswered"]);
});

test("the agent stays open after each kind of failure", async () => {
  const script = [
    noAnswer.failed(),
    noAnswer.blocked(),
    noAnswer.timedOut(),
    noAnswer.hang(),
    answer("ok"),
  ];
  const run = await solo(async (a) => {
    const kinds = [];
    for (const _ of script) kinds.push(await result(a, { timeout: "40d" }));
    return kinds;
  }, script);
  expect(run.value).toEqual(["failed", "blocked", "timed-out", "timed-out", "ok"]);
  expect(run.usage[3].endedAt - run.usage[3].startedAt).toBe(40 * 24 * HOUR);
});

test("a failed outcome says how to log in", async () => {
  const run = await solo(
    async (a) => (await a.run({ prompt: "Go." })).outcome,
    noAnswer.failed("401", { login: "codex login" }),
  );
  expect(run.value).toMatchObject({ answered: false, retryable: false, login: "codex login" });
});

test("close cancels the turn under way and those queued, and a later run is a misuse", async () => {
  const run = await solo(async (a, wf) => {
    const runs = [result(a), result(a)];
    await wf.step("let it start", () => setImmediate());
    await a.close("enough");
    return [...(await Promise.all(runs)), await result(a).catch((error) => error.message)];
  }, noAnswer.hang());
  expect(run.value).toEqual(["cancelled", "cancelled", expect.stringContaining("it was closed")]);
});

test("a run that nobody awaits is cancelled when the workflow returns", async () => {
  const run = await solo(async (a, wf) => {
    void a.run({ prompt: "Go." });
    await wf.step("let it start", () => setImmediate());
  }, noAnswer.hang());
  expect([run.ending.outcome, run.usage[0].outcome]).toEqual(["completed", "cancelled"]);
});

test("the same key and spec give the same agent, and another spec rejects", async () => {
  const run = await solo(async (a, wf) => [
    (await open(wf, "a"))[0] === a,
    await wf.agents.open({ key: "a", runtime: "claude" }).catch((error) => error.message),
  ]);
  expect(run.value).toEqual([true, expect.stringContaining("different spec")]);
});

test.each(["Operator", "AWF", "system", "user", "-a", "a b", ""])("%j is no key", async (key) => {
  const { ending } = await flow((wf) => open(wf, key));
  expect(ending).toMatchObject({ outcome: "failed", reason: expect.stringContaining(`"${key}"`) });
});

test.each([
  [{ prompt: " " }, "not blank"],
  [{ timeout: "2 hours" }, '"2 hours" is not a duration'],
  [{ schema: "object" }, "must be a zod schema"],
  [{ promt: "x" }, 'no option "promt"'],
])("run refuses %j, pointing at the caller's line", async (options, message) => {
  const run = await solo((a) => result(a, options).catch((error) => error.stack));
  expect(run.value).toContain(message);
  expect(run.value).toContain("test-support/flows.ts");
});

test("a tool may close its own agent", async () => {
  const run = await flow(
    async (wf) => {
      const quit = tool({ description: "Quits.", handler: () => a.close("done") });
      const a = await wf.agents.open({ key: "a", runtime: "codex", tools: { quit } });
      return result(a);
    },
    { agents: { a: answer((turn) => turn.tool("quit").then(noAnswer.hang)) } },
  );
  expect(run.value).toBe("cancelled");
});

test("a Date timeout holds while the run is still queued", async () => {
  const run = await solo(async (a, wf) => {
    const start = wf.now();
    void a.run({ prompt: "Hang." });
    return [await result(a, { timeout: new Date(start + HOUR) }), wf.now() - start];
  }, noAnswer.hang());
  expect(run.value).toEqual(["timed-out", HOUR]);
});

test("a fork waits its turn, and is an agent of its own", async () => {
  const run = await flow(
    async (wf) => {
      const [a] = await open(wf, "a");
      const [first, copy] = await Promise.all([
        result(a),
        a.fork({ key: "copy" }),
        a.set({ model: "m" }),
        a.compact(),
      ]);
      return [
        first,
        await result(copy),
        await a.fork({ key: "copy" }).catch(({ message }) => message),
      ];
    },
    { agents: { "*": answer(({ agent }) => agent) } },
  );
  expect(run.value).toEqual(["a", "copy", expect.stringContaining("already open")]);
});
