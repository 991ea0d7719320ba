import fc from "fast-check";
import { expect, test } from "vitest";
import { Tail } from "./tail.ts";

test("the tail is the longest end that fits and cuts no character, however the bytes arrive", () => {
  const text = fc.string({ unit: fc.constantFrom("a", "é", "日", "😀", "\n"), maxLength: 40 });
  const sizes = fc.array(fc.integer({ min: 1, max: 30 }), { minLength: 1 });
  fc.assert(
    fc.property(text, sizes, fc.integer({ min: 4, max: 24 }), (printed, chunks, room) => {
      const tail = new Tail(room);
      const bytes = Buffer.from(printed);
      for (let start = 0, n = 0; start < bytes.length; n++) {
        const end = start + (chunks[n % chunks.length] ?? 1);
        tail.push(bytes.subarray(start, end));
        start = end;
      }
      const kept = [...printed];
      while (Buffer.byteLength(kept.join("")) > room) kept.shift();
      expect(tail.text()).toBe(kept.join(""));
    }),
    { seed: 1, numRuns: 300 },
  );
});
