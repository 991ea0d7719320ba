import fc from "fast-check";
import { expect, test } from "vitest";
import { EMPTY_DRAFT, edit, textOf } from "./draft.ts";
import { KeyReader } from "./keys.ts";

test.each([
  ["yes\r", [{ text: "yes" }, "enter"]],
  ["yes\r\n", [{ text: "yes" }, "enter"]],
  ["one\rtwo\r", [{ text: "one" }, "new-line", { text: "two" }, "enter"]],
  ["\x1b[200~a\r\n\tb\r\x1b[201~", [{ text: "a\n\tb\n" }]],
  ["\x1b[D\x1b[1;5C\x1b[Z\x1b\r\x1b[15~", ["left", "word-right", "previous", "new-line"]],
  ["\x1b[200~never closed\x03", [{ text: "never closed" }, "interrupt"]],
])("the chunk %j", (chunk, keys) => {
  expect(new KeyReader().read(chunk)).toEqual(keys);
});

test("a paste is the same text wherever its bytes are split", () => {
  const text = "日本\n👩‍👩‍👧 é\tend";
  const bytes = Buffer.from(`\x1b[200~${text.replace("\n", "\r")}\x1b[201~`);
  fc.assert(
    fc.property(fc.nat(bytes.length), (at) => {
      const reader = new KeyReader();
      const keys = [bytes.subarray(0, at), bytes.subarray(at)].flatMap((part) => reader.read(part));
      expect(textOf(keys.reduce(edit, EMPTY_DRAFT))).toBe(text);
    }),
    { seed: 1 },
  );
});

test.each([
  ["a👩‍👩‍👧\x7f", "a|"],
  ["e\u0301x\x1b[D\x1b[D\x1b[3~", "|x"],
  ["one two \x17", "one |"],
  ["one two\x1bb\x0b", "one |"],
  ["one two\x01\x1bf\x15", "| two"],
  ["\x7f\x1b[D\x1b[Ca", "a|"],
])("typing %j leaves %j", (typed, wanted) => {
  const { before, after } = new KeyReader().read(typed).reduce(edit, EMPTY_DRAFT);
  expect(`${before}|${after}`).toBe(wanted);
});
