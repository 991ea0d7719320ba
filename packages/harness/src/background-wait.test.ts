import { expect, test } from "vitest";
import { backgroundWaitMs } from "./background-wait.ts";

test.each([
  [undefined, 30 * 60_000, 0],
  ["2h", 2 * 3_600_000, 0],
  ["90", 30 * 60_000, 1],
])("AWF_BACKGROUND_WAIT=%s", (given, ms, warnings) => {
  const said = [];
  const env = { AWF_BACKGROUND_WAIT: given };
  expect(backgroundWaitMs({ env, warn: (line) => said.push(line) })).toBe(ms);
  expect(said).toEqual(Array(warnings).fill(expect.stringContaining("AWF_BACKGROUND_WAIT")));
});
