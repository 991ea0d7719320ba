import { answer, testWorkflow } from "@awf/testing";
import { tool, z } from "@awf/workflow";
import { expect, test } from "vitest";
import { define, editedRun, go, ping, waitForGo } from "../test-support/edits.ts";
import { flow, gate, result } from "../test-support/flows.ts";

const hourly = (...numbers) => numbers.map((n, index) => ping(n, `${index + 1}h`));

function summing(inPass = () => undefined, options) {
  return async (wf) => {
    const sum = wf.state("sum", 0, options);
    for await (const won of wf.select({ ping: wf.signal("ping"), go: wf.signal("go") })) {
      if (won.go) break;
      sum.set(sum.get() + won.ping.data.n);
      await inPass(wf);
    }
    return sum.get();
  };
}

test("a value outlives the wakes between the passes of a select", async () => {
  const events = [...hourly(1, 10, 100), { ...go, after: "1d" }];
  expect((await testWorkflow(define(summing()), { events })).value).toBe(111);
});

test("a value outlives the wakes of a receive loop", async () => {
  const workflow = define(async (wf) => {
    const seen = wf.state("seen", []);
    while (seen.get().length < 3) {
      for (const { data } of await wf.receive()) seen.set([...seen.get(), data.n]);
    }
    return seen.get();
  });
  expect((await testWorkflow(workflow, { events: hourly(1, 2, 3) })).value).toEqual([1, 2, 3]);
});

test.each([
  ["a park", (wf) => wf.sleep("rest", "1m"), {}],
  ["a failure", (wf) => wf.attempt === 3 && wf.stop("once"), {}],
  ["a failure and --redo", (wf) => wf.attempt === 3 && wf.stop("once"), { redo: true }],
])("a pass that is cut off by %s counts once", async (_, cutOff, options) => {
  const { under } = editedRun();
  await under(summing(cutOff), { events: hourly(1, 10) });
  const run = await under(summing(cutOff), { ...options, events: [{ ...go, after: "1d" }] });
  expect(run.value).toBe(11);
});

test("a replay sees the values that the first attempt saw, before the loop and in it", async () => {
  const seen = [];
  const workflow = define(async (wf) => {
    const n = wf.state("n", 0);
    const before = [n.get()];
    n.set(5);
    seen.push([...before, n.get()].join());
    for await (const _ of wf.select({ ping: wf.signal("ping") })) {
      n.set(n.get() + 1);
      if (n.get() === 7) return n.get();
    }
  });
  expect((await testWorkflow(workflow, { events: hourly(1, 2) })).value).toBe(7);
  expect(seen).toEqual(["0,5", "0,5", "0,5"]);
});

test("a value that was set in a finished stage or step is there after a wake", async () => {
  const workflow = define(async (wf) => {
    const [a, b] = [wf.state("a", 0), wf.state("b", 0)];
    await wf.stage("one", () => a.set(1));
    await wf.step("two", () => b.set(2));
    await waitForGo(wf);
    return [a.get(), b.get(), wf.attempt];
  });
  expect((await testWorkflow(workflow, { events: [{ ...go, after: "1h" }] })).value).toEqual([
    1, 2, 2,
  ]);
});

test("items that share a state each see again what they saw", async () => {
  const seen = [];
  const workflow = define(async (wf) => {
    const n = wf.state("n", 0);
    const second = gate();
    const tickets = await wf.parallel(["x", "y"], async (item) => {
      if (item === "x" && wf.attempt === 1) await second.opened;
      n.set(n.get() + 1);
      second.release();
      return n.get();
    });
    seen.push([...tickets, n.get()]);
    await waitForGo(wf);
  });
  await testWorkflow(workflow, { events: [{ ...go, after: "1h" }] });
  expect(seen).toEqual([
    [2, 1, 2],
    [2, 1, 2],
  ]);
});

test("a recorded value that no longer fits the schema holds the run", async () => {
  const { under } = editedRun();
  await under(summing(), { events: hourly(7) });
  const strict = summing(undefined, { schema: z.number().max(5) });
  expect((await under(strict, { wake: true, event: go })).held?.why).toContain("no longer fits");
  expect((await under(summing(), { wake: true })).value).toBe(7);
});

test.each([
  ["is not JSON", (wf) => wf.state("s", 0).set(new Map()), 'state "s"'],
  ["is undefined", (wf) => wf.state("s", undefined), "use null"],
  ["does not fit", (wf) => wf.state("s", 0, { schema: z.number() }).set("x"), "does not fit"],
])("a value that %s is refused", async (_, code, message) => {
  expect((await flow(code)).ending.reason).toContain(message);
});

test("changing what `get` gave changes nothing", async () => {
  const run = await flow((wf) => {
    const list = wf.state("list", [1]);
    list.get().push(2);
    return list.get();
  });
  expect(run.value).toEqual([1]);
});

test("a tool handler cannot set a state, since no replay would", async () => {
  const run = await flow(
    async (wf) => {
      const n = wf.state("n", 0);
      const count = tool({ description: "Counts.", handler: () => n.set(1) });
      return result(await wf.agents.open({ key: "a", runtime: "codex", tools: { count } }));
    },
    { agents: { a: answer((turn) => turn.tool("count").then(JSON.stringify, String)) } },
  );
  expect(run.value).toContain("cannot set the state");
});
