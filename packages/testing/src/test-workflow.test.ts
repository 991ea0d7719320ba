import { execFile } from "node:child_process";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { promisify } from "node:util";
import { defineWorkflow, tool, z } from "@awf/workflow";
import { expect, test } from "vitest";
import { answer, noAnswer, testWorkflow } from "./index.ts";

const COUNT = z.object({ n: z.number() });
const define = (run) => defineWorkflow({ meta: { name: "flow" }, run });
const turns = (count, key = "a") =>
  define(async (wf) => {
    const agent = await wf.agents.open({ key, runtime: "claude" });
    for (let n = 0; n < count; n++) await agent.run({ prompt: "Count.", schema: COUNT });
  });
const one = answer(COUNT, { n: 1 });

test.each([
  ["a missing script", turns(1), {}, /a, turn 1: it has no script/],
  ["a list that runs out", turns(2), { agents: { a: [one] } }, /a, turn 2: its list .* ran out/],
  [
    "a list that is not used up",
    turns(1),
    { agents: { a: [one, one] } },
    /a, turn 2: it never came/,
  ],
  [
    "a refused answer",
    turns(1),
    { agents: { a: answer(COUNT, { n: "1" }) } },
    /a, turn 1: .*refused[^$]*- n: /,
  ],
  [
    "a script that throws",
    turns(1),
    { agents: { a: answer(COUNT, () => JSON.parse("{")) } },
    /a, turn 1: .*JSON/,
  ],
  [
    "a bare value for a script",
    turns(1),
    { agents: { a: { n: 1 } } },
    /a, turn 1: .*must be answer/,
  ],
  ["an unknown option", turns(1), { agent: {} }, /no option "agent"/],
  ["an endless loop", turns(Infinity), { agents: { a: one } }, /a, turn \d+: .*endless loop/],
  [
    "a loop that retries a misuse",
    define(async (wf) => {
      for (;;) await wf.agents.open({}).catch(() => {});
    }),
    {},
    /endless loop/,
  ],
  [
    "a turn that never ends",
    turns(1),
    { agents: { a: noAnswer.hang() } },
    /stalled.*\n.*a, turn 1/,
  ],
  ["a promise that nothing settles", define(() => new Promise(() => {})), {}, /nothing settles/],
])("the test fails on %s", async (_fault, workflow, options, message) => {
  await expect(testWorkflow(workflow, options)).rejects.toThrow(message);
});

test("code that blocks the process, as execSync does, has not stalled", async () => {
  const workflow = define(async () => {
    await new Promise(setImmediate);
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1100);
    for (let turn = 0; turn < 5; turn++) await new Promise(setImmediate);
    return "done";
  });
  expect((await testWorkflow(workflow)).value).toBe("done");
});

test("a stall says who waits on whom", async () => {
  const workflow = define(async (wf) => {
    const from = await wf.agents.open({ key: "a", runtime: "claude" });
    await wf.messages.allow({
      from,
      to: await wf.participants.connect({ key: "boss" }),
      purpose: "Ask.",
    });
    await from.run({ prompt: "Go." });
  });
  const a = answer((turn) => turn.send("boss", "Ship?", { awaitReply: true }));
  await expect(testWorkflow(workflow, { agents: { a } })).rejects.toThrow(
    "a waits on boss for question 1.1",
  );
});

test("a key beats a pattern, and a longer pattern a shorter one", async () => {
  const agents = { "*": noAnswer.failed(), "verifier-*": one, "verifier-2": noAnswer.blocked() };
  const runs = await Promise.all(
    ["verifier-1", "other"].map((key) => testWorkflow(turns(1, key), { agents })),
  );
  const exact = await testWorkflow(turns(1, "verifier-2"), { agents });
  expect([...runs, exact].map(({ usage }) => usage[0].outcome)).toEqual([
    "answered",
    "failed",
    "blocked",
  ]);
});

test("reading the value of a run that did not complete throws, with the cause", async () => {
  const cause = new Error("boom");
  const run = await testWorkflow(define(() => Promise.reject(cause)));
  expect(() => run.value).toThrow(
    expect.objectContaining({ message: "The run ended failed: boom", cause }),
  );
});

test("virtual time waits for real work: files, steps and a script's own waits", async () => {
  const workflow = defineWorkflow({
    meta: { name: "flow" },
    args: z.object({ file: z.string() }),
    async run(wf, { file }) {
      const read = tool({
        description: "Reads.",
        handler: () => readFile(join(wf.cwd, file), "utf8"),
      });
      const a = await wf.agents.open({ key: "a", runtime: "claude", tools: { read } });
      await wf.step("slow", () => setTimeout(5));
      const { outcome } = await a.run({ prompt: "Read.", timeout: "1ms" });
      wf.log("read", { id: wf.runId });
      return outcome.value;
    },
  });
  const run = await testWorkflow(workflow, {
    args: { file: "docs/a.txt" },
    files: { "docs/a.txt": "content" },
    timeout: "2ms",
    agents: {
      a: answer((turn) => setTimeout(5).then(async () => (await turn.tool("read")).value)),
    },
  });
  expect([run.value, run.logs]).toEqual(["content", [{ message: "read", fields: { id: "test" } }]]);
});

test("real work that outlasts the stall check is waited for, in tests that run side by side", async () => {
  const slow = [() => promisify(execFile)("sleep", ["1.2"]), () => setTimeout(1200)].map((work) =>
    testWorkflow(define((wf) => wf.stage("s", { timeout: "1h" }, () => work().then(() => "done")))),
  );
  expect((await Promise.all(slow)).map(({ value }) => value)).toEqual(["done", "done"]);
});
