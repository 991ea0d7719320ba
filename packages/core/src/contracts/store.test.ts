import { expect, test } from "vitest";
import { maySyncLater } from "./store.ts";

const itemEnd = (ok) => ({ type: "item-ended", branch: "parallel#1[0]/", key: "0", ok });
const stepEnd = { type: "step-ended", step: "step:push#1" };

test.for([
  ["an item's success, which a replay writes again", [itemEnd(true), { type: "log" }], true],
  ["an item's failure, which decides what is cancelled", [itemEnd(false)], false],
  ["a step's result", [stepEnd], false],
  ["a step's result beside an item's success", [itemEnd(true), stepEnd], false],
])("whether the sync may wait for %s", ([, entries, mayWait]) => {
  expect(maySyncLater({ entries })).toBe(mayWait);
});
