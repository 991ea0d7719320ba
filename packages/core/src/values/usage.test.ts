import { expect, it } from "vitest";
import { addUsage, formatCost, NO_USAGE, totalTokens } from "./usage.ts";

const unpriced = { inputTokens: 10, cachedInputTokens: 4, outputTokens: 3 };
const priced = { ...unpriced, costUsd: 0.25 };

it("adds tokens and costs, and counts cached tokens once", () => {
  const sum = addUsage(priced, priced);
  expect(sum).toEqual({ inputTokens: 20, cachedInputTokens: 8, outputTokens: 6, costUsd: 0.5 });
  expect(totalTokens(sum)).toBe(26);
});

it("gives only the known cost once any tokens have none", () => {
  const sum = [priced, unpriced, priced].reduce(addUsage);
  expect(sum).not.toHaveProperty("costUsd");
  expect(sum.knownCostUsd).toBe(0.5);
  expect(addUsage(sum, sum).knownCostUsd).toBe(1);
});

it("is not changed by a part that used nothing", () => {
  expect(addUsage(NO_USAGE, priced)).toEqual(priced);
  expect(addUsage(NO_USAGE, NO_USAGE)).toStrictEqual(NO_USAGE);
});

it.for([
  [{ costUsd: 1.256 }, "$1.26"],
  [{ costUsd: 0.0046 }, "$0.0046"],
  [{ costUsd: 0 }, "$0.00"],
  [{ knownCostUsd: 0.02 }, "≥ $0.02"],
  [{ costUsd: 0.025, unreportedTurns: 1 }, "≥ $0.025"],
  [{ unreportedTurns: 1 }, undefined],
  [{}, undefined],
] as const)("writes the cost of %j as %s", ([cost, text]) => {
  expect(formatCost({ ...unpriced, ...cost })).toBe(text);
});
