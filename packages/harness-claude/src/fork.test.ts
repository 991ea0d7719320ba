import { say, USAGE_PER_REPLY } from "@awf/scripted-model";
import { assert, expect, test } from "vitest";
import { claude } from "./index.ts";
import { promptsIn, runTurn, scratchClaude } from "./test-support/scratch-claude.ts";

test.each([[["shared"]], [[]]])(
  "a fork that is released unprompted stays as it was made, after the prompts %j",
  async (shared) => {
    const { open, options, model } = await scratchClaude(() => say("ok"));
    const original = await open();
    for (const prompt of shared) await runTurn(original, prompt);
    const copy = await claude.fork?.(original.ref, options);
    assert(copy);
    const resume = copy.ref;
    await copy.release();
    expect(model.requests).toHaveLength(shared.length);
    const later = await runTurn(original, "later");

    const { usage } = await runTurn(await open({ resume }), "own");
    expect(promptsIn(model.requests.at(-1))).toEqual([...shared, "own"]);
    expect(usage).toEqual({
      ...USAGE_PER_REPLY,
      costUsd: expect.closeTo(later.usage.costUsd ?? 0, 8),
    });
  },
);

test("a fork of a lost session is a failure", async () => {
  const { options, cwd } = await scratchClaude(() => say("ok"));
  const id = "b1f0b657-8078-4fc0-8527-e02ad518f35e";
  await expect(claude.fork?.({ id, cwd }, options)).rejects.toMatchObject({
    failure: { sessionLost: true, reason: expect.stringContaining(id) },
  });
});
