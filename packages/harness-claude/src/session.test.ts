import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { callTool, hang, httpError, say, shell, USAGE_PER_REPLY } from "@awf/scripted-model";
import { assert, describe, expect, test } from "vitest";
import { claude } from "./index.ts";
import { promptsIn, runTurn, scratchClaude } from "./test-support/scratch-claude.ts";

const completed = { kind: "completed" };

function isAlive(pid: string) {
  return /^[^Z]/.test(spawnSync("ps", ["-o", "stat=", "-p", pid]).stdout.toString().trim());
}

describe("turns", () => {
  test("detects the CLI, and names the install command without it", async () => {
    const { env, open } = await scratchClaude(hang);
    const detection = await claude.detect(env);
    assert(detection.found);
    expect(await detection.version()).toMatch(/^\d+\.\d+\.\d+$/);
    await expect(open({ env: {} })).rejects.toThrow("npm install -g @anthropic-ai/claude-code");
  });

  test("keeps one process warm, and release ends it with what it left running", async () => {
    const command = "echo $CLAUDE_PID >> pids; nohup sleep 600 >/dev/null 2>&1 & echo $! >> pids";
    const { open, cwd, model } = await scratchClaude(
      ({ step }) => (step === 0 ? shell(command) : say("done")),
      { CLAUDECODE: "1" },
    );
    const session = await open({ model: "sonnet", effort: "low" });
    expect(model.requests).toEqual([]);
    expect(await runTurn(session, "one")).toMatchObject({
      events: [
        { kind: "tool", name: "Bash", text: command },
        { kind: "text", text: "done" },
      ],
      ending: completed,
    });
    await runTurn(session, "two");
    expect(model.requests[0]).toMatchObject({
      model: expect.stringMatching(/sonnet/),
      effort: "low",
    });

    const pids = readFileSync(join(cwd, "pids"), "utf8").trim().split("\n");
    expect(pids[2]).toBe(pids[0]);
    expect(pids.filter(isAlive)).toHaveLength(4);
    await Promise.all([session.release(), session.release()]);
    expect(pids.filter(isAlive)).toEqual([]);
  });

  test("delivers a 500 KB prompt unchanged", async () => {
    const { open, model } = await scratchClaude(() => say("read"));
    const prompt = `--${'é\u2028\t😀"x\n'.repeat(40_000)}end`;
    expect((await runTurn(await open(), prompt)).ending).toEqual(completed);
    expect(model.requests[0].prompt === prompt).toBe(true);
  });

  test.each([
    ["has finished", say("noted")],
    ["is under way", shell("until [ -e prompted ]; do sleep 0.05; done; sleep 0.3")],
  ])("answers its own prompt when a turn that claude took unasked %s", async (_, unasked) => {
    const command = "until [ -e go ]; do sleep 0.05; done";
    const replies = [
      callTool("Bash", { command, run_in_background: true }),
      say("started"),
      unasked,
    ];
    const { open, cwd, model } = await scratchClaude(() => replies.shift() ?? say("answer"));
    const session = await open();
    await runTurn(session, "one");
    writeFileSync(join(cwd, "go"), "");
    await expect.poll(() => model.requests.length).toBe(3);
    const turn = runTurn(session, "second prompt");
    writeFileSync(join(cwd, "prompted"), "");
    const { events, ending } = await turn;
    expect([events.at(-1), ending]).toEqual([{ kind: "text", text: "answer" }, completed]);
    expect(JSON.stringify(model.requests.at(-1)?.body)).toContain("second prompt");
  });
});

describe("resuming", () => {
  test("keeps the history, and counts each turn alone", async () => {
    const { open, model } = await scratchClaude(() => say("ok"));
    const first = await open();
    const turns = [await runTurn(first, "one"), await runTurn(first, "two")];
    await first.release();
    const second = await open({ resume: JSON.parse(JSON.stringify(first.ref)) });
    turns.push(await runTurn(second, "three"));

    expect(second.ref.id).toBe(first.ref.id);
    expect(promptsIn(model.requests.at(-1))).toEqual(["one", "two", "three"]);
    const costUsd = turns[0].usage.costUsd ?? 0;
    expect(costUsd).toBeGreaterThan(0);
    for (const { usage } of turns) {
      expect(usage).toEqual({ ...USAGE_PER_REPLY, costUsd: expect.closeTo(costUsd, 8) });
    }
  });

  test.each([
    ["before the prompt was sent", []],
    ["after the prompt was sent", ["one"]],
  ])("takes a ref recorded before the first prompt, when awf died %s", async (_, prompts) => {
    const { open, model } = await scratchClaude(() => say("ok"));
    const first = await open();
    const resume = first.ref;
    for (const prompt of prompts) await runTurn(first, prompt);
    await first.release();
    const second = await open({ resume });
    await runTurn(second, "again");
    expect(second.ref.id).toBe(resume.id);
    expect(promptsIn(model.requests.at(-1))).toEqual([...prompts, "again"]);
  });

  test("a lost session is a failure", async () => {
    const { open, home } = await scratchClaude(() => say("ok"));
    const session = await open();
    await runTurn(session, "one");
    await session.release();
    rmSync(join(home, ".claude", "projects"), { recursive: true });
    await expect(open({ resume: session.ref })).rejects.toMatchObject({
      failure: {
        sessionLost: true,
        retryable: false,
        reason: expect.stringContaining(session.ref.id),
      },
    });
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

  test("a turn aborted beforehand sends nothing", async () => {
    const { open, model } = await scratchClaude(() => say("ok"));
    const session = await open();
    expect((await runTurn(session, "one", AbortSignal.abort())).ending.kind).toBe("interrupted");
    await runTurn(session, "two");
    expect(promptsIn(model.requests.at(-1))).toEqual(["two"]);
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
