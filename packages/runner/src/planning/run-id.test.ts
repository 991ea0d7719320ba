import { nameProblem } from "@awf/core/internal";
import { expect, test } from "vitest";
import { newRunId } from "./run-id.ts";

test("ids are valid, and sort by time", () => {
  const ids = [0, 35, 36, Date.UTC(2026, 0), Date.UTC(2026, 0) + 1, Date.UTC(2058, 0)].map((time) =>
    newRunId(time),
  );
  expect(ids.toSorted()).toEqual(ids);
  for (const id of ids) expect(nameProblem("an id", id)).toBeUndefined();
});
