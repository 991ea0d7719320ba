import { expect, test } from "vitest";
import { readElicitation } from "./index.ts";

const answers = (...given) => ({ kind: "answers", answers: given });

const form = readElicitation({
  server: "shop",
  message: "Complete the order",
  schema: {
    properties: {
      count: { type: "integer", title: "Count", description: "How many" },
      size: { type: "string", oneOf: [{ const: "l", title: "Large" }] },
      extras: { type: "array", items: { enum: ["bag", "card"] } },
      rush: { type: "boolean" },
      note: { type: "string" },
    },
    required: ["count"],
  },
});

test("asks for each field, with its choices", () => {
  expect(form.questions.map(({ options }) => options)).toEqual([
    [],
    ["Large"],
    ["bag", "card"],
    ["yes", "no"],
    [],
  ]);
  expect(form.questions[0].text).toBe(
    "The MCP server shop asks: Complete the order\nCount: How many (a whole number)",
  );
});

test("gives the server each answer in its field's type", () => {
  expect(form.resultOf(answers(" 3", "large", "bag, card", "No", "by the door"))).toEqual({
    action: "accept",
    content: { count: 3, size: "l", extras: ["bag", "card"], rush: false, note: "by the door" },
  });
  expect(form.resultOf(answers("3", null, null, "maybe", null))).toEqual({
    action: "accept",
    content: { count: 3 },
  });
});

test.each([answers("2.5"), answers(""), answers(null, "Large"), { kind: "decline", message: "" }])(
  "declines without a usable answer to a required field: %j",
  (answer) => expect(form.resultOf(answer)).toEqual({ action: "decline" }),
);

test("a request with no fields needs a yes", () => {
  const visit = readElicitation({ server: "shop", message: "Sign in", url: "https://shop.test/" });
  expect(visit.questions[0].text).toContain("https://shop.test/");
  expect(visit.resultOf(answers("yes"))).toEqual({ action: "accept", content: {} });
  expect(visit.resultOf(answers("later"))).toEqual({ action: "decline" });
});
