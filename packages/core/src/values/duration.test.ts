import { expect, it } from "vitest";
import { earliest, formatDuration, parseDuration } from "./duration.ts";

it.each([
  ["0s", 0],
  ["250ms", 250],
  [".5s", 500],
  ["1.1s", 1100],
  ["5m", 300_000],
  ["1.5h", 5_400_000],
  ["2d", 172_800_000],
])("reads %s", (text, ms) => {
  expect(parseDuration(text)).toBe(ms);
});

it.each(["", "5", "-1s", "1e3s", "1 s", "1H", "1h30m", "5s\n", "999999d", 5, null])(
  "refuses %j, naming the option",
  (value) => {
    expect(() => parseDuration(value, "--wait")).toThrow(
      expect.objectContaining({ code: "usage", message: expect.stringMatching(/^--wait /) }),
    );
  },
);

it.each([
  [-5, "0ms"],
  [999, "999ms"],
  [1999, "1s"],
  [61_000, "1m 1s"],
  [3_601_000, "1h"],
  [90_060_000, "1d 1h"],
])("shows %d ms as %s", (ms, text) => {
  expect(formatDuration(ms)).toBe(text);
});

it("finds the earliest of the times that are known", () => {
  expect(earliest(5, undefined, 0)).toBe(0);
  expect(earliest(undefined)).toBeUndefined();
});
