import { expect, test } from "vitest";
import { converse } from "./test-support/conversation.ts";
import { violations } from "./test-support/invariants.ts";
import { followWaits, SEVERAL_WAITS } from "./test-support/waits.ts";

// To look into one failure: SEED=123 npx vitest run simulation
const seeds = process.env.SEED
  ? [Number(process.env.SEED)]
  : Array.from({ length: 1500 }, (_, n) => n);
const timeout = 300_000 + seeds.length * 400;

test("random conversations keep every promise, through crashes and parks", {
  timeout,
}, async () => {
  const reached = new Set();
  const severalWaits = [];
  for (const seed of seeds) {
    const conversation = await converse(seed).catch((cause) => {
      throw new Error(`seed ${seed}: ${cause.message}`, { cause });
    });
    expect(violations(conversation), `seed ${seed}`).toEqual([]);
    severalWaits.push(...followWaits(conversation.entries, conversation.turns).reached);
    for (const { type, reason, kind, outcome, ending } of conversation.entries) {
      reached
        .add(type)
        .add(type === "question-expired" ? reason : (kind ?? outcome?.kind ?? ending?.outcome));
    }
  }
  if (seeds.length === 1) return;
  const rare = [
    "messages-shown",
    "undelivered",
    "reminder",
    "nudge",
    "resumed",
    "timed-out",
    "failed",
    "recovery",
    "parked",
    "interrupted",
  ];
  const expiries = ["timeout", "released", "cancelled", "no-answer", "dropped"];
  expect([...reached]).toEqual(expect.arrayContaining([...rare, ...expiries]));
  const isSeldom = (what) => severalWaits.filter((other) => other === what).length < 10;
  expect(Object.values(SEVERAL_WAITS).filter(isSeldom)).toEqual([]);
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
