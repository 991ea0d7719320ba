import { expect, test } from "vitest";
import { parseBudget } from "./budget.ts";

test.each([
  ["500000", { tokens: 500_000 }],
  ["500k", { tokens: 500_000 }],
  ["1.1M", { tokens: 1_100_000 }],
  ["$5", { usd: 5 }],
  ["0.25USD", { usd: 0.25 }],
])("--budget %s", (given, budget) => {
  expect(parseBudget(given)).toEqual(budget);
});

// An unquoted $5.50 reaches awf as ".50", and $20 as "0".
test.each(["0", ".50", "2.5", "-1", "$0", "$5k", "5eur", "1,5k", "1e3"])("refuses %s", (given) => {
  expect(() => parseBudget(given)).toThrow("--budget is tokens");
});
