import { expect, test } from "vitest";
import { asArray, asNumber, asObject, asString, parseJsonLine } from "./index.ts";

test("parses a line that holds an object", () => {
  expect(parseJsonLine('{"a":[1]}\r')).toEqual({ a: [1] });
});

test.each(["", "Warning: old", '{"cut":', "null", "[]", "7"])("passes over %j", (line) => {
  expect(parseJsonLine(line)).toBeUndefined();
});

test("each guard lets only its own type through", () => {
  const values = [{}, [1], "", 0, null, Number.NaN];
  expect(values.map(asObject).filter((value) => value !== undefined)).toEqual([{}]);
  expect(values.map(asString).filter((value) => value !== undefined)).toEqual([""]);
  expect(values.map(asNumber).filter((value) => value !== undefined)).toEqual([0]);
  expect(values.flatMap(asArray)).toEqual([1]);
});
