import { LIMITS } from "@awf/core";
import { answer, testWorkflow } from "@awf/testing";
import { defineWorkflow, tool, z } from "@awf/workflow";
import { describe, expect, test } from "vitest";
import { flow, open, result } from "../test-support/flows.ts";
import { toJson } from "./to-json.ts";

const nested = (levels) => JSON.parse("[".repeat(levels) + "]".repeat(levels));
const TOO_DEEP = "no deeper than the limit of 100 levels";
const TOO_LARGE = "limit of 16 MiB. Write it to a file";

const taking = defineWorkflow({
  meta: { name: "taking" },
  args: z.object({ list: z.json().optional() }),
  events: { go: z.json() },
  run: async (wf) => (await wf.race("go", { go: wf.signal("go") })).key,
});

const KEEPING = [
  ["a step", (wf, value) => wf.step("s", () => value).then(() => "kept")],
  ["a stage", (wf, value) => wf.stage("s", { result: z.json() }, () => value).then(() => "kept")],
  ["a state", (wf, value) => wf.state("s", null).set(value)],
  ["the workflow", (_wf, value) => value],
];

describe("nesting", () => {
  test.each([
    ...KEEPING,
    ["a log's fields", (wf, value) => wf.log("x", { list: value[0] })],
    [
      "labels",
      async (wf, value) =>
        void (await wf.participants.connect({ key: "p", labels: { list: value[0] } })),
    ],
    ["wf.emit", (wf, value) => wf.emit(taking, "other", "go", value)],
  ])("is limited for %s", async (_what, use) => {
    const ending = async (levels) => (await flow(async (wf) => use(wf, nested(levels)))).ending;
    expect(await ending(100)).toMatchObject({ outcome: "completed" });
    for (const levels of [101, 50_000]) expect((await ending(levels)).reason).toContain(TOO_DEEP);
  });

  test.each([101, 50_000])("of %i levels is refused in args and events", async (levels) => {
    const event = { name: "go", data: nested(levels) };
    await expect(testWorkflow(taking, { args: { list: event.data } })).rejects.toThrow(TOO_DEEP);
    await expect(testWorkflow(taking, { event })).rejects.toThrow(TOO_DEEP);
    await expect(testWorkflow(taking, { events: [event] })).rejects.toThrow(TOO_DEEP);
  });

  test("is limited for an agent's result", async () => {
    const run = flow(async (wf) => result((await open(wf, "a"))[0], { schema: z.json() }), {
      agents: { a: answer(z.json(), nested(101)) },
    });
    await expect(run).rejects.toThrow(TOO_DEEP);
  });

  test("is limited for a tool's input and output", async () => {
    const wrap = tool({
      description: "Wraps.",
      input: z.object({ list: z.json() }),
      handler: ({ list }) => [[list]],
    });
    const run = await flow(
      async (wf) => result(await wf.agents.open({ key: "a", runtime: "codex", tools: { wrap } })),
      {
        agents: {
          a: answer(async (turn) => {
            const call = (levels) => turn.tool("wrap", { list: nested(levels) });
            return JSON.stringify([(await call(98)).kind, await call(99), await call(100)]);
          }),
        },
      },
    );
    expect(JSON.parse(run.value)).toEqual([
      "returned",
      { kind: "failed", reason: expect.stringContaining(TOO_DEEP) },
      { kind: "refused", code: "invalid-input" },
    ]);
  });
});

describe("size", () => {
  test.each(KEEPING)("is limited for the value of %s", async (_what, use) => {
    const { ending } = await flow(async (wf) => use(wf, "x".repeat(100_000_000)));
    expect(ending).toMatchObject({ outcome: "failed", reason: expect.stringContaining(TOO_LARGE) });
  });

  test("is a failure of the step, which a wake replays without running the step", async () => {
    let runs = 0;
    const workflow = defineWorkflow({
      meta: { name: "large" },
      async run(wf) {
        const large = () => "x".repeat(++runs * 100_000_000);
        const reason = await wf.step("s", large).catch((error) => error.message);
        await wf.sleep("pause", "1d");
        return reason;
      },
    });
    expect((await testWorkflow(workflow, { park: true })).value).toContain(TOO_LARGE);
    expect(runs).toBe(1);
  });

  test("is counted in bytes of JSON, exactly", () => {
    const mixed = { é: ['"\n😀', 1.5, true, null, undefined, [], {}], gone: undefined };
    const padded = (length) => [mixed, "x".repeat(length)];
    const room = LIMITS.valueBytes - Buffer.byteLength(JSON.stringify(padded(0)));
    expect(toJson(padded(room), "It", "refused")).toHaveLength(2);
    expect(() => toJson(padded(room + 1), "It", "refused")).toThrow(TOO_LARGE);
  });

  test("is refused without reading the rest", () => {
    let value = "x".repeat(1000);
    // Written out, this is more than any machine holds.
    for (let level = 0; level < 90; level++) value = [value, value];
    expect(() => toJson(value, "It", "refused")).toThrow(TOO_LARGE);
  });
});
