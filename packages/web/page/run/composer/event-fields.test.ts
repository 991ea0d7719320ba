import { expect, test } from "vitest";
import { z } from "zod";
import { dataOf, fieldsOf } from "./event-fields.ts";

const formOf = (schema: z.ZodType) => fieldsOf(z.toJSONSchema(schema, { io: "input" }));

const DEPLOY = formOf(
  z.object({
    env: z.enum(["test", "live"]),
    owner: z.string().nullable(),
    build: z.int().optional(),
    dry: z.boolean().default(false),
    note: z.string().optional(),
    tags: z.array(z.string()).optional(),
    constructor: z.string().optional(),
  }),
);

test("each property gets the plainest input that fits it", () => {
  expect(DEPLOY.map(({ kind }) => kind).join(" ")).toBe("choice text number choice text json text");
});

test("an optional field that is left empty is left out, and a nullable one is null", () => {
  expect(dataOf(DEPLOY, { env: '"live"', build: " ", note: "" })).toStrictEqual({
    env: "live",
    owner: null,
  });
});

test("a text stays a text, whatever it looks like", () => {
  const typed = { env: '"test"', owner: "12", build: "0", dry: "false", tags: '["a"]' };
  expect(dataOf(DEPLOY, typed)).toEqual({
    ...typed,
    env: "test",
    build: 0,
    dry: false,
    tags: ["a"],
  });
});

test.each([
  [{}, 'Fill in "env".'],
  [{ env: '"test"', build: "1,5" }, '"build" takes a number'],
  [{ env: '"test"', tags: "a, b" }, '"tags" takes JSON'],
])("%j is refused by the name of its field", (typed, problem) => {
  expect(() => dataOf(DEPLOY, typed)).toThrow(problem);
});

test("data that has no named properties is one field, or none", () => {
  expect(dataOf(formOf(z.string()), { "": "hello" })).toBe("hello");
  expect(dataOf(formOf(z.record(z.string(), z.int())), { "": '{"a":1}' })).toEqual({ a: 1 });
  expect(dataOf(formOf(z.unknown()), {})).toBeUndefined();
  expect(formOf(z.object({}))).toEqual([]);
  expect(dataOf([], {})).toEqual({});
});
