import { testWorkflow } from "@awf/testing";
import { defineWorkflow, z } from "@awf/workflow";
import { expect, test } from "vitest";
import { WatchedClock } from "../clocks/watched-clock.ts";

const define = (run, events) => defineWorkflow({ meta: { name: "flow" }, events, run });
const events = { never: z.object({}) };

test.each([
  ["in one process", undefined],
  ["after a wake", events],
])("%s, of timers that are due together, the one set first wins", async (_, declared) => {
  const workflow = define(async (wf) => {
    const week = wf.timer("week", "7d");
    const also = wf.timer("also", "7d");
    let days = 1;
    while ((await wf.race("wait", { day: "1d", also, week })).day) days++;
    const order = [];
    for await (const { key } of wf.select({ also, week })) order.push(key);
    return [days, (await wf.race("again", { also: wf.timer("b", "0s"), now: "0s" })).key, order];
  }, declared);
  expect((await testWorkflow(workflow)).value).toEqual([7, "also", ["week", "also"]]);
});

test("timers for one moment fire in the order in which they were set, whatever the system does", () => {
  const armed = [];
  const system = {
    now: () => 0,
    at(_time, fire) {
      armed.push(fire);
      return () => armed.splice(armed.indexOf(fire), 1);
    },
  };
  const clock = new WatchedClock(system, () => undefined);
  const fired = [];
  for (const [name, time] of Object.entries({ b: 2, c: 2, a: 1, d: 2 }))
    clock.at(time, () => fired.push(name));
  while (armed.length > 0) armed.pop()();
  expect(fired).toEqual(["a", "b", "c", "d"]);
});
