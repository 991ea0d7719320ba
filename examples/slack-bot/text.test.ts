import fc from "fast-check";
import { expect, test } from "vitest";
import { escaped, split, typed } from "./src/text.ts";

test("any text splits into pieces that Slack takes, and that join to it", () => {
  const run = fc.tuple(fc.constantFrom("a", " ", "\n", "&", "🙂"), fc.nat(2500));
  fc.assert(
    fc.property(fc.array(run, { maxLength: 6 }), (runs) => {
      const text = `x${runs.map(([character, count]) => character.repeat(count)).join("")}`;
      const pieces = split(text);
      expect(pieces.join("")).toBe(text);
      expect(pieces.filter((it) => !it || escaped(it).length > 3000 || /\p{Cs}/u.test(it))).toEqual(
        [],
      );
    }),
  );
});

test.each([
  ["&amp;lt; is &lt;", "&lt; is <"],
  ["<https://example.com/?a=1&amp;b=2>", "https://example.com/?a=1&b=2"],
  ["<https://example.com|the report>", "the report (https://example.com)"],
  ["<mailto:ops@example.com|ops@example.com>", "ops@example.com"],
  ["<@ULEAD> in <#C1|incidents>, <!here>", "@ULEAD in #incidents, @here"],
])("the agent reads Slack's %s as it was typed", (markup, text) => {
  expect(typed(markup)).toBe(text);
});
