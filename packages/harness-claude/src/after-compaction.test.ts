import { httpError, type ModelRequest, type Reply, say, shell } from "@awf/scripted-model";
import { expect, test } from "vitest";
import { PLACEMENTS, runTurn, scratchClaude } from "./test-support/scratch-claude.ts";

const TOO_LONG = httpError(400, {
  message: "prompt is too long: 1200000 tokens > 1000000 maximum",
});
const RULES = Array.from({ length: 1500 }, (_, index) => `rule-${index}-🙂`);
const options = { afterCompaction: RULES.join(" ") };

function rulesIn(request: ModelRequest | undefined): number {
  const read = JSON.stringify(request?.body);
  return RULES.filter((rule) => read.includes(rule)).length;
}

test.each(PLACEMENTS)(
  "the first request after a compaction has the instructions, %s",
  async (placement) => {
    const replies: Reply[] = [];
    const { open, openInPane, model } = await scratchClaude(() => replies.shift() ?? say("ok"));
    const { session, pane } =
      placement === "headless" ? { session: await open(), pane: undefined } : await openInPane();
    const turn = (prompt: string) => runTurn(session, prompt, undefined, undefined, options);
    expect((await turn("one")).compacted).toBeUndefined();
    expect(rulesIn(model.requests.at(-1))).toBe(0);

    replies.push(shell("true"), TOO_LONG);
    expect(await turn("two")).toMatchObject({ ending: { kind: "completed" }, compacted: true });
    expect(rulesIn(model.requests.at(-1))).toBe(RULES.length);
    expect((await turn("three")).compacted).toBeUndefined();
    if (!pane) return;

    await pane.paste("/compact ");
    await pane.press("Enter");
    await expect.poll(pane.screen).toContain("Compacted");
    expect(await turn("four")).toMatchObject({ ending: { kind: "completed" }, compacted: true });
    expect(rulesIn(model.requests.at(-1))).toBe(RULES.length);
  },
);
