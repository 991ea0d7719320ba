import { expect, test } from "vitest";
import { decide } from "../decide.ts";
import { initialState } from "../state.ts";
import { nestingProblem } from "./nesting.ts";

const nested = (levels) => JSON.parse("[".repeat(levels) + "]".repeat(levels));

test("100 levels are allowed and 101 are not, wherever they are", () => {
  expect(nestingProblem("It", [1, { a: null, b: nested(98) }, []])).toBeUndefined();
  expect(nestingProblem("It", [1, { a: null, b: nested(99) }, []])).toContain("100 levels");
  expect(nestingProblem("It", nested(200_000))).toContain("100 levels");
});

test("a cycle, and what `toJSON` hides, are not nesting", () => {
  const cycle = { list: [] };
  cycle.list.push(cycle, cycle);
  expect(nestingProblem("It", cycle)).toBeUndefined();
  expect(nestingProblem("It", { hidden: nested(200), toJSON: () => 1 })).toBeUndefined();
});

const launch = { file: "", cwd: "/", args: {}, events: { go: {} } };
const event = { id: "1", name: "go", data: {}, from: "test" };
const deep = { ...launch, args: { list: nested(50_000) } };

test.each([
  ["an event", { type: "emit", launch, event: { ...event, data: nested(50_000) } }, "event"],
  ["the args of a run that an event creates", { type: "emit", launch: deep, event }, "usage"],
  ["the args of an attempt", { type: "start-attempt", launch: deep }, "usage"],
  ["the args of a submitted run", { type: "submit", launch: deep }, "usage"],
])("the rules keep %s out of the record when too deep", (_what, command, code) => {
  const { refusal, entries } = decide(initialState("w/1"), command, 0);
  expect(refusal).toMatchObject({ code, error: expect.stringContaining("100 levels") });
  expect(entries).toEqual([]);
});
