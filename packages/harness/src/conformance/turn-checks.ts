import { execFileSync } from "node:child_process";
import { randomInt } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { assert, expect, test } from "vitest";
import { isHarnessError } from "../harness-error.ts";
import { type Subject, say, shell, startBench } from "./bench.ts";
import { PATIENTLY } from "./person.ts";
import { complete, runTurn } from "./turn.ts";

/** Starting, running and stopping: what every harness does. */
export function turnChecks(subject: Subject): void {
  const { harness, fixture } = subject;

  test("finds its CLI, and without it says how to install it", async () => {
    const bench = await startBench(subject, () => say("ok"));
    const detection = await harness.detect(bench.env);
    assert(detection.found, "The fixture's PATH must hold the CLI.");
    expect(await detection.version()).toMatch(/\d/);

    const env = { ...bench.env, PATH: bench.newFolder() };
    expect(await harness.detect(env)).toEqual({ found: false, install: expect.any(String) });
    await expect(bench.open({ env })).rejects.toSatisfy(isHarnessError);
  });

  test("runs commands in the agent's folder and environment, with no inherited marker or stdin", async () => {
    const command = 'cat; pwd > "$CHANNEL/folder"; env > "$CHANNEL/env"';
    const bench = await startBench(subject, ({ step }) => (step ? say("done") : shell(command)));
    const markers = { CLAUDECODE: "inherited", CODEX_THREAD_ID: "inherited" };
    const session = await bench.open({ env: { CHANNEL: bench.channel, ...markers } });
    expect(bench.requests, "requests before the first turn").toEqual([]);
    expect(session.steer !== undefined, "whether it has steer").toBe(harness.steers === true);
    if (harness.asksPermission) expect(session.answer).toBeDefined();

    const { events, text } = await complete(session, "Run it");
    expect(text).toBe("done");
    expect(events).toContainEqual(
      expect.objectContaining({ kind: "tool", text: expect.stringContaining("pwd") }),
    );
    const written = (name: string) => readFileSync(join(bench.channel, name), "utf8");
    expect(written("folder").trim()).toBe(bench.cwd);
    expect(written("env")).not.toContain("=inherited");
    expect(bench.started, "processes started through the options").not.toEqual([]);
  });

  test("keeps the conversation from turn to turn, and counts each turn alone", async () => {
    const bench = await startBench(subject, ({ step }) => (step ? say("ok") : shell("true")));
    const session = await bench.open();
    const first = await complete(session, "first-prompt");
    const starts = bench.started.length;
    const aborted = await runTurn(session, "aborted-prompt", AbortSignal.abort());
    expect(aborted.ending).toEqual({ kind: "interrupted" });
    const turns = [first, await complete(session, "second-prompt")];
    const staysWarm = subject.panesIn || !fixture.processPerTurn;
    if (staysWarm) expect(bench.started, "processes started").toHaveLength(starts);
    if (harness.resumes) turns.push(await complete(await bench.reopen(session), "third-prompt"));
    expect(bench.lastRead()).toMatch(/first-prompt.*second-prompt/);
    expect(bench.lastRead()).not.toContain("aborted-prompt");

    const {
      inputTokens = 0,
      cachedInputTokens = 0,
      outputTokens = 0,
    } = fixture.usagePerReply ?? {};
    const { costUsd } = first.usage;
    expect(costUsd, "an unknown cost, which is absent and never zero").not.toBe(0);
    for (const { usage } of turns) {
      expect(usage).toEqual({
        inputTokens: 2 * inputTokens,
        cachedInputTokens: 2 * cachedInputTokens,
        outputTokens: 2 * outputTokens,
        costUsd: costUsd && expect.closeTo(costUsd, 8),
      });
    }
  });

  test("an interrupt ends the turn, release leaves no process, and the session goes on", async () => {
    // A sandbox may number processes differently, so they are found by their command line.
    const sleep = `sleep ${randomInt(1e6, 1e7)}`;
    const sleepers = () =>
      execFileSync("ps", ["axww", "-o", "command="], { encoding: "utf8", maxBuffer: Infinity })
        .split("\n")
        .filter((line) => line.trim() === sleep);
    const replies = [shell(`(nohup ${sleep} >/dev/null 2>&1 &); ${sleep}`)];
    const bench = await startBench(subject, () => replies.shift() ?? say("ok"));
    const session = await bench.open();
    const stop = new AbortController();
    const turn = runTurn(session, "Wait", stop.signal);
    await expect.poll(sleepers, PATIENTLY).toHaveLength(2);
    stop.abort();
    expect((await turn).ending).toEqual({ kind: "interrupted" });

    await Promise.all([session.release(), session.release()]);
    expect(bench.started.filter(({ running }) => running)).toEqual([]);
    expect(sleepers()).toEqual([]);
    if (harness.resumes) await complete(await bench.reopen(session), "Go on");
  });
}
