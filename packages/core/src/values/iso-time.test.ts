import { expect, it } from "vitest";
import { isoTime } from "./iso-time.ts";

it("words a time as a Date does, within an hour and across hours", () => {
  for (const base of [0, -86_400_000, 1_798_767_874_643, 253_402_300_800_000]) {
    for (const later of [-1, -0.5, 0, 7.9, 999, 1000, 59_999, 60_000, 3_599_999, 3_600_000])
      expect(isoTime(base + later)).toBe(new Date(base + later).toISOString());
  }
  expect(() => isoTime(Number.NaN)).toThrow(RangeError);
});
