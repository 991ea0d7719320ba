import { escapeControls } from "@awf/core/internal";
import fc from "fast-check";
import { expect, test } from "vitest";
import { jsonLine } from "./visible.ts";

const ACTIVE = /(?![\n\t])\p{Cc}|[\u202a-\u202e]/u;
const unit = fc.oneof(fc.integer({ min: 0, max: 0xff }), fc.integer({ min: 0x2020, max: 0x2070 }));
const text = fc.array(unit).map((codes) => String.fromCharCode(...codes));

test("nothing that a terminal acts on is left, and JSON keeps its value", () => {
  fc.assert(
    fc.property(text, (given) => {
      expect(escapeControls(given)).not.toMatch(ACTIVE);
      expect(jsonLine(given)).not.toMatch(ACTIVE);
      expect(JSON.parse(jsonLine(given))).toBe(given);
    }),
    { seed: 1 },
  );
});

test("ordinary text is untouched", () => {
  const given = "naïve\t日本語 שלום 👩‍👩‍👧 \\n\n\nend";
  expect(escapeControls(given)).toBe(given);
});
