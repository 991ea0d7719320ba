import { say, shell, USAGE_PER_REPLY } from "@awf/scripted-model";
import { expect, test } from "vitest";
import { runTurn, scratchClaude } from "./test-support/scratch-claude.ts";

test.each([
  ["writes its last message", say("done"), "Use tabs"],
  ["calls a tool", shell("true"), "/clear"],
])("a word that comes as the model %s is read in that turn (%#)", async (_, first, word) => {
  const { open, model, queued } = await scratchClaude(async ({ prompt }) => {
    if (prompt !== "go") return say(`read: ${prompt}`);
    expect(await session.steer?.(word)).toBe(true);
    await queued(2);
    return first;
  });
  const session = await open();
  expect(await session.steer?.("too early")).toBe(false);
  const { events, ending, usage } = await runTurn(session, "go");

  expect(ending).toEqual({ kind: "completed" });
  expect(events.at(-1)).toEqual({ kind: "text", text: expect.stringContaining(word) });
  expect(model.requests[1].conversation).toContainEqual({ kind: "prompt", text: "go" });
  expect(usage.outputTokens).toBe(2 * USAGE_PER_REPLY.outputTokens);
  expect(await session.steer?.("too late")).toBe(false);
  expect((await runTurn(session, "next")).events).toEqual([{ kind: "text", text: "read: next" }]);
});

test("a word that comes after the last message, but before the ending, is read too", async () => {
  const session = await (await scratchClaude(({ prompt }) => say(prompt))).open();
  const { events } = await runTurn(session, "go", undefined, async (event) => {
    if (event.kind === "text" && event.text === "go") await session.steer?.("more");
  });
  expect(events).toMatchObject([{ text: "go" }, { text: "more" }]);
});
