import { expect, test } from "vitest";
import { soak } from "./soak.mjs";

test("fifty kills at random moments lose nothing, and leave no process", async () => {
  const tally = await soak({ seed: 1, enough: ({ kills }: { kills: number }) => kills >= 50 });
  expect(tally.kills).toBe(50);
  expect(tally.replies).toBeGreaterThan(2);
}, 400_000);
