import { expect, test } from "vitest";
import { converse } from "./test-support/conversation.ts";
import { violations } from "./test-support/invariants.ts";
import { SHORT_SEEDS, simulate } from "./test-support/simulate.ts";

// To look into one failure, here or in the long simulation: SEED=123 npx vitest run src/simulation
const seeds = process.env.SEED ? [Number(process.env.SEED)] : Array(SHORT_SEEDS).keys();

test("random conversations keep every promise, through crashes and parks", async () => {
  for (const seed of seeds) await simulate(seed);
});

test.each([
  ["lost", (messages) => messages.slice(1)],
  ["doubled", (messages) => [...messages, ...messages]],
  ["out of order", (messages) => messages.toReversed()],
])("the checks notice a message that is %s on its way to the agent", async (fault, change) => {
  const tamper = (request) => {
    const messages = change(request.briefing.messages);
    return { ...request, briefing: { ...request.briefing, messages } };
  };
  const found = [];
  for (let seed = 0; seed < 40; seed++) {
    found.push(...(await converse(seed, tamper).then(violations, () => [])));
  }
  expect(found.join()).toContain(fault);
});
