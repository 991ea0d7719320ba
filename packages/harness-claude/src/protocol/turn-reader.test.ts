import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { TurnReader } from "./turn-reader.ts";
import type { Totals } from "./usage.ts";

/** Output of claude 2.1.358 against the scripted model, less its `init` messages. */
function recorded(name: string) {
  const text = readFileSync(new URL(`fixtures/${name}.jsonl`, import.meta.url), "utf8");
  return text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

function read(messages: ReturnType<typeof recorded>, totals?: Totals) {
  const promptId = messages.findLast((message) => message.state === "queued")?.command_uuid;
  const reader = new TurnReader(promptId, totals);
  const events = messages.flatMap((message) => (reader.ending ? [] : reader.read(message)));
  return { events, ending: reader.ending, usage: reader.usage, refused: reader.loginRefused };
}

const twoReplies = {
  inputTokens: 200,
  cachedInputTokens: 20,
  outputTokens: 40,
  costUsd: expect.closeTo(0.001524, 8),
};

test("reads a turn, past messages that it does not know", () => {
  const unknown = [{}, { type: "new" }, { type: "assistant", message: 7 }];
  expect(read([...unknown, ...recorded("command")])).toMatchObject({
    events: [
      { kind: "tool", name: "Bash", text: "sleep 1" },
      { kind: "text", text: "ok bg" },
    ],
    ending: { kind: "completed" },
    usage: twoReplies,
  });
});

test("shows reasoning, a long command on one line, and only the tools of a subagent", () => {
  const content = [
    { type: "thinking", thinking: "hm" },
    { type: "tool_use", name: "Bash", input: { command: `a\n  ${"b".repeat(300)}` } },
  ];
  const message = { type: "assistant", message: { content } };
  const tool = { kind: "tool", name: "Bash", text: `a ${"b".repeat(197)}…` };
  expect(read([message, { ...message, parent_tool_use_id: "t" }]).events).toEqual([
    { kind: "reasoning", text: "hm" },
    tool,
    tool,
  ]);
});

test("a turn that claude took unasked is paid for, and does not end ours", () => {
  const { events, usage } = read(recorded("unasked-turn"));
  expect(events.at(-1)).toEqual({ kind: "text", text: "ok /nosuch x" });
  expect(usage).toEqual(twoReplies);
});

describe("failures", () => {
  const login = "claude auth login";

  test.each([
    ["http-401", "401 Unauthorized", { retryable: false, login }],
    ["no-login", "Not logged in", { retryable: false, login }],
    ["http-403", "403 Forbidden", { retryable: false }],
    ["http-400", "400 Bad Request", { retryable: false }],
    ["http-429", "Too Many Requests", { retryable: true, limited: true }],
    ["plan-limit", "5-hour limit", { retryable: true, limited: true, retryAt: 1_900_000_000_000 }],
    ["http-529", "529", { retryable: true }],
    ["cut-stream", "malformed response", { retryable: true }],
  ])("%s fails the turn, though claude calls it a success", (name, reason, rest) => {
    const { events, ending } = read(recorded(name));
    expect(ending).toEqual({ kind: "failed", reason: expect.stringContaining(reason), ...rest });
    expect(events).toEqual([]);
  });

  test("a rate limit fails the turn even when the result admits no error", () => {
    const messages = recorded("plan-limit");
    Object.assign(messages.at(-1), { is_error: false, api_error_status: null });
    expect(read(messages).ending).toMatchObject({ kind: "failed", retryable: true });
  });

  test("claude gets one retry to renew its token", () => {
    const retry = { type: "system", subtype: "api_retry", error: "authentication_failed" };
    expect(read([{ ...retry, attempt: 1 }]).refused).toBe(false);
    expect(read([{ ...retry, attempt: 2 }]).refused).toBe(true);
    expect(read([{ ...retry, attempt: 2, error: "rate_limit" }]).refused).toBe(false);
  });
});

describe("usage", () => {
  test.each([
    ["went on", { tokens: 240, costUsd: 0.001524 }],
    ["fell back", { tokens: 9000, costUsd: 5 }],
  ])("comes from running totals that %s, when claude gives nothing better", (_, totals) => {
    const messages = recorded("command");
    delete messages.at(-1).model_usage_since_last_result;
    expect(read(messages, totals).usage).toEqual(twoReplies);
  });

  test("without a result, counts the replies seen and claims no cost", () => {
    const { usage, ending } = read(recorded("command").slice(0, -1));
    expect([ending, usage.inputTokens, usage.costUsd]).toEqual([undefined, 200, undefined]);
  });
});
