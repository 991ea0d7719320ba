import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readJsonFile } from "@awf/harness";
import { callTool, httpError, type Reply, say, USAGE_PER_REPLY } from "@awf/scripted-model";
import { expect, test } from "vitest";
import { runTurn, scratchClaude } from "../test-support/scratch-claude.ts";

const options = ["red", "blue"].map((label) => ({ label, description: label }));
const ASK = callTool("AskUserQuestion", {
  questions: [{ question: "Which colour?", header: "Colour", multiSelect: false, options }],
});

function statusIn(home: string) {
  const folder = join(home, ".claude/sessions");
  const name = readdirSync(folder).find((each) => each.endsWith(".json"));
  return readJsonFile(join(folder, String(name)))?.status;
}

test("a refused login ends the turn long before claude's retries do", async () => {
  const { openInPane, model } = await scratchClaude(() => httpError(401));
  const { ending } = await runTurn((await openInPane()).session, "Speak");
  expect(ending).toMatchObject({ kind: "failed", retryable: false, login: "claude auth login" });
  expect(model.requests.length).toBeLessThan(11);
});

test("a subscription's limit says when to try again, and the pane takes the next turn", async () => {
  const reset = Math.ceil(Date.now() / 1000) + 3600;
  const headers = {
    "anthropic-ratelimit-unified-status": "rejected",
    "anthropic-ratelimit-unified-reset": String(reset),
    "anthropic-ratelimit-unified-representative-claim": "five_hour",
  };
  let reply = httpError(429, { headers });
  const { openInPane } = await scratchClaude(() => reply, {
    ANTHROPIC_API_KEY: undefined,
    CLAUDE_CODE_OAUTH_TOKEN: "invented",
  });
  const { session, pane } = await openInPane();
  const { ending } = await runTurn(session, "Speak");
  expect(ending).toMatchObject({ kind: "failed", limited: true, retryAt: reset * 1000 });
  await expect.poll(pane.screen).toContain("Stop and wait");
  reply = say("ok");
  expect((await runTurn(session, "Again")).ending).toEqual({ kind: "completed" });
});

test("a word that claude takes for a switch when it is typed is only text", async () => {
  const { openInPane, model } = await scratchClaude(() => say("ok"));
  await runTurn((await openInPane()).session, "Fix the ultracode flag");
  const mentions = model.requests[0].conversation.filter(({ text }) => /ultracode/i.test(text));
  expect(mentions).toEqual([{ kind: "prompt", text: "Fix the ultracode flag" }]);
});

test("a turn takes in a person's answer in the pane, a subagent, and the user's own Stop hook", async () => {
  const replies: (Reply | Promise<Reply>)[] = [];
  const { openInPane, home, model } = await scratchClaude(() => replies.shift() ?? say("ok"));
  const command = "[ -e again ] || exit 0; rm again; echo not-yet >&2; exit 2";
  mkdirSync(join(home, ".claude"));
  const hooks = { Stop: [{ hooks: [{ type: "command", command }] }] };
  writeFileSync(join(home, ".claude/settings.json"), JSON.stringify({ hooks }));
  const { session, pane } = await openInPane();

  let answeredFirst = () => {};
  const theirs = new Promise<void>((resolve) => {
    answeredFirst = resolve;
  });
  replies.push(
    ASK,
    theirs.then(() => say("ok")),
  );
  const asked = await runTurn(session, "Ask", undefined, async (event) => {
    if (event.kind !== "question") return;
    await expect.poll(pane.screen).toContain("1. red");
    await expect
      .poll(() => pane.press("1").then(() => model.requests.length), { interval: 1000 })
      .toBe(2);
    await expect.poll(() => statusIn(home)).toBe("busy");
    expect(await session.answer?.(event.id, { kind: "answers", answers: ["blue"] })).toBe(false);
    answeredFirst();
  });
  expect(asked.ending).toEqual({ kind: "completed" });
  expect(model.requests.at(-1)?.toolResults.join()).toContain("red");

  const subtask = { description: "Look", prompt: "Look around", run_in_background: false };
  replies.push(callTool("Agent", subtask), say("of-the-subagent"), say("early"), say("late"));
  writeFileSync(join(session.ref.cwd, "again"), "");
  const { events, ending, usage } = await runTurn(session, "Delegate");
  expect(ending).toEqual({ kind: "completed" });
  expect(events.filter(({ kind }) => kind === "text")).toMatchObject([
    { text: "early" },
    { text: "late" },
  ]);
  expect(usage.outputTokens).toBe(4 * USAGE_PER_REPLY.outputTokens);
});
