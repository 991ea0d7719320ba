import { Readable } from "node:stream";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readLines } from "./index.ts";
import { collect } from "./test-support/processes.ts";

test("gives back the lines wherever the chunks are cut", async () => {
  const line = fc.string({ unit: fc.constantFrom("a", "é", "😀", "\u2028", "\u2029", "\r", "\0") });
  const property = fc.asyncProperty(
    fc.array(line),
    fc.integer({ min: 1, max: 9 }),
    async (lines, size) => {
      const bytes = Buffer.from(lines.map((text) => `${text}\n`).join(""));
      const chunks = [];
      for (let at = 0; at < bytes.length; at += size) chunks.push(bytes.subarray(at, at + size));
      expect(await collect(readLines(Readable.from(chunks)))).toEqual(lines);
    },
  );
  await fc.assert(property, { seed: 1 });
});

test("keeps a last line that has no LF", async () => {
  expect(await collect(readLines(Readable.from(["a\nb", "c"])))).toEqual(["a", "bc"]);
});

test("cuts an endless line and goes on with the next", async () => {
  const mebibyte = Buffer.alloc(2 ** 20, "x");
  const lines = await collect(readLines(Readable.from([...Array(70).fill(mebibyte), "\nnext\n"])));
  expect(lines.map((line) => line.length)).toEqual([64 * 2 ** 20, 4]);
});
