import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { TurnEvent } from "@awf/harness";
import { callTool, httpError, say, shell, USAGE_PER_REPLY } from "@awf/scripted-model";
import { describe, expect, test } from "vitest";
import { promptsIn, runTurn, scratchClaude } from "./test-support/scratch-claude.ts";

const completed = { kind: "completed" };

describe("turns", () => {
  test.each([
    ["has finished", say("noted")],
    ["is under way", shell("until [ -e prompted ]; do sleep 0.05; done")],
  ])("answers its own prompt when a turn that claude took unasked %s", async (_, unasked) => {
    const command = "until [ -e go ]; do sleep 0.05; done";
    const replies = [
      callTool("Bash", { command, run_in_background: true }),
      say("started"),
      unasked,
    ];
    const { open, cwd, model, queued } = await scratchClaude(
      () => replies.shift() ?? say("answer"),
    );
    const session = await open();
    await runTurn(session, "one");
    writeFileSync(join(cwd, "go"), "");
    await expect.poll(() => model.requests.length).toBe(3);
    const turn = runTurn(session, "second prompt");
    await queued(2);
    writeFileSync(join(cwd, "prompted"), "");
    const { events, ending } = await turn;
    expect([events.at(-1), ending]).toEqual([{ kind: "text", text: "answer" }, completed]);
    expect(JSON.stringify(model.requests.at(-1)?.body)).toContain("second prompt");
  });
});

describe("resuming", () => {
  test("a ref recorded before the first prompt finds what came after it", async () => {
    const { open, model } = await scratchClaude(() => say("ok"));
    const first = await open();
    const resume = first.ref;
    await runTurn(first, "one");
    await first.release();
    const second = await open({ resume });
    await runTurn(second, "again");
    expect(second.ref.id).toBe(resume.id);
    expect(promptsIn(model.requests.at(-1))).toEqual(["one", "again"]);
  });
});

describe("turns that do not complete", () => {
  test("an interrupt stops a running command, and the session goes on", async () => {
    const { open, cwd, model } = await scratchClaude(({ prompt }) =>
      prompt === "wait" ? shell("touch started; sleep 600") : say("ok"),
    );
    const session = await open();
    const stop = new AbortController();
    const turn = runTurn(session, "wait", stop.signal);
    await expect.poll(() => existsSync(join(cwd, "started"))).toBe(true);
    stop.abort();
    expect(await turn).toMatchObject({ ending: { kind: "interrupted" }, usage: USAGE_PER_REPLY });
    await session.release();
    expect((await runTurn(await open({ resume: session.ref }), "next")).ending).toEqual(completed);
    expect(promptsIn(model.requests.at(-1))).toEqual(["wait", "next"]);
  });

  test("a crash can be retried in the same session", async () => {
    const { open, model } = await scratchClaude(({ prompt }) =>
      prompt === "die" ? shell("kill -9 $CLAUDE_PID") : say("ok"),
    );
    const session = await open();
    await runTurn(session, "one");
    await session.release();
    const doomed = await open({ resume: session.ref });
    expect((await runTurn(doomed, "die")).ending).toMatchObject({
      kind: "failed",
      retryable: true,
    });
    await doomed.release();
    const { usage } = await runTurn(await open({ resume: doomed.ref }), "next");
    expect(usage).toMatchObject(USAGE_PER_REPLY);
    expect(promptsIn(model.requests.at(-1))).toContain("one");
  });

  test("a refused login fails without claude's ten retries, and the session goes on", async () => {
    let loggedIn = false;
    const { open, model } = await scratchClaude(() => (loggedIn ? say("ok") : httpError(401)));
    const session = await open();
    const { ending } = await runTurn(session, "one");
    expect(ending).toMatchObject({ kind: "failed", retryable: false, login: "claude auth login" });
    expect(model.requests.length).toBeLessThan(5);
    await session.release();
    loggedIn = true;
    expect((await runTurn(await open({ resume: session.ref }), "two")).ending).toEqual(completed);
  });

  test("a subscription's limit says when to try again", async () => {
    const headers = {
      "anthropic-ratelimit-unified-status": "rejected",
      "anthropic-ratelimit-unified-reset": "4000000000",
      "anthropic-ratelimit-unified-representative-claim": "five_hour",
    };
    const { open } = await scratchClaude(() => httpError(429, { headers }), {
      ANTHROPIC_API_KEY: undefined,
      CLAUDE_CODE_OAUTH_TOKEN: "invented",
    });
    const { ending } = await runTurn(await open(), "one");
    expect(ending).toMatchObject({ kind: "failed", retryable: true, retryAt: 4_000_000_000_000 });
  });
});

test("a compaction gets its instructions, is billed alone, and fails when it did nothing", async () => {
  let reply = say("ok");
  const { open, model } = await scratchClaude(() => reply, { CLAUDE_CODE_MAX_RETRIES: "0" });
  const session = await open();
  async function compact() {
    let last: TurnEvent | undefined;
    const { signal } = new AbortController();
    for await (last of session.compact?.("Keep the ports.\nDrop the rest.", signal) ?? []);
    return last;
  }
  expect(await compact(), "with nothing to shorten").toMatchObject({ ending: completed });
  await runTurn(session, "one");
  await runTurn(session, "two");
  const before = model.requests.length;
  const ending = await compact();
  const outputTokens = (model.requests.length - before) * USAGE_PER_REPLY.outputTokens;
  expect(ending).toMatchObject({ ending: completed, usage: { outputTokens } });
  expect(JSON.stringify(model.requests.at(-1)?.body)).toContain("Keep the ports.\\nDrop the rest.");

  await runTurn(session, "three");
  for (const [status, failure] of [
    [429, { retryable: true }],
    [529, { retryable: true }],
    [400, { retryable: false }],
    [401, { retryable: false, login: "claude auth login" }],
  ] as const) {
    reply = httpError(status);
    expect(await compact()).toMatchObject({ ending: { kind: "failed", ...failure } });
  }
});
