import { expect, it } from "vitest";
import { addUsage, NO_USAGE, totalTokens } from "./usage.ts";

const unpriced = { inputTokens: 10, cachedInputTokens: 4, outputTokens: 3 };
const priced = { ...unpriced, costUsd: 0.25 };

it("adds tokens and costs, and counts cached tokens once", () => {
  const sum = addUsage(priced, priced);
  expect(sum).toEqual({ inputTokens: 20, cachedInputTokens: 8, outputTokens: 6, costUsd: 0.5 });
  expect(totalTokens(sum)).toBe(26);
});

it("gives no cost once any tokens have none", () => {
  expect([priced, unpriced, priced].reduce(addUsage)).not.toHaveProperty("costUsd");
});

it("is not changed by a part that used nothing", () => {
  expect(addUsage(NO_USAGE, priced)).toEqual(priced);
  expect(addUsage(NO_USAGE, NO_USAGE)).toStrictEqual(NO_USAGE);
});
