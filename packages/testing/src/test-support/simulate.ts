import { expect } from "vitest";
import { converse } from "./conversation.ts";
import { violations } from "./invariants.ts";

/** The short simulation plays the seeds below this, and the long one starts here. */
export const SHORT_SEEDS = 100;

/** Plays one random conversation, and fails if it breaks a promise. */
export async function simulate(seed) {
  const conversation = await converse(seed).catch((cause) => {
    throw new Error(`seed ${seed}: ${cause.message}`, { cause });
  });
  expect(violations(conversation), `seed ${seed}`).toEqual([]);
  return conversation;
}
