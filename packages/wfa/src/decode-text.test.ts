import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeText } from "./index.ts";

test("drops one mark and one line end, and nothing else, in every encoding", () => {
  const unit = fc.oneof(
    fc.constantFrom("\n", "\r", "\uFEFF", " "),
    fc.string({ unit: "binary", maxLength: 3 }),
  );
  // A NUL right after the UTF-16LE mark makes it the UTF-32 one.
  const texts = fc.string({ unit }).filter((text) => !text.startsWith("\0"));
  fc.assert(
    fc.property(texts, (text) => {
      const marked = `\uFEFF${text}\r\n`;
      expect(decodeText(Buffer.from(marked))).toEqual({ text });
      expect(decodeText(Buffer.from(marked, "utf16le"))).toEqual({ text });
      expect(decodeText(Buffer.from(marked, "utf16le").swap16())).toEqual({ text });
    }),
    { seed: 1 },
  );
});

test.for([
  ["", ""],
  ["007", "007"],
  [" a \n\n", " a \n"],
  ["a\r", "a\r"],
])("reads %j as %j", ([input, text]) => {
  expect(decodeText(Buffer.from(input))).toEqual({ text });
});

test.for([
  ["not valid UTF-8", [0x63, 0x61, 0x66, 0xe9]],
  ["not valid UTF-16LE", [0xff, 0xfe, 0x61]],
  ["not valid UTF-16BE", [0xfe, 0xff, 0xd8, 0x00]],
  ["UTF-32", [0xff, 0xfe, 0, 0, 0x61, 0, 0, 0]],
] as const)("refuses text that is %s", ([name, bytes]) => {
  expect(decodeText(Uint8Array.from(bytes))).toEqual({ problem: expect.stringContaining(name) });
});
