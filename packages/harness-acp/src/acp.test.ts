import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { HarnessError, SessionOptions } from "@awf/harness";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { type AcpAgent, acp } from "./index.ts";
import { run, startBench } from "./test-support/bench.ts";

const STAND_IN = fileURLToPath(new URL("test-support/stand-in.mjs", import.meta.url));

const update = (update: object) => ({
  method: "session/update",
  params: { sessionId: "s", update },
});
const says = (text: string) =>
  update({ sessionUpdate: "agent_message_chunk", content: { type: "text", text } });
const notice = (title: string) => update({ sessionUpdate: "notice", severity: "warning", title });
const SOME_TOKENS = { usage: { inputTokens: 9, outputTokens: 0, totalTokens: 9 } };
const can = (agentCapabilities: object) => [{ result: { protocolVersion: 1, agentCapabilities } }];
const ends = (stopReason = "end_turn", more = {}) => ({ result: { stopReason, ...more } });
const refuses = (code: number, message: string, data?: object) => [
  { error: { code, message, data } },
];

/** A stand-in that can load sessions, and whose reply is all that it has been sent. */
async function standIn(plan: object = {}, agent: Partial<AcpAgent> = {}) {
  const whole = {
    initialize: can({ loadSession: true }),
    "session/new": [{ result: { sessionId: "s" } }],
    "session/prompt": [says("$SEEN"), ends()],
    ...plan,
  };
  const args = [STAND_IN, JSON.stringify(whole)];
  const harness = acp({ name: "tiny", command: process.execPath, args, ...agent });
  const bench = await startBench(async () => ({
    env: { PATH: "/usr/bin:/bin" },
    async close() {},
  }));
  const open = (changes?: Partial<SessionOptions>) => harness.open(bench.options(changes));
  const failureToOpen = (changes?: Partial<SessionOptions>) =>
    open(changes).then(
      () => undefined,
      (error: HarnessError) => error.failure,
    );
  return { ...bench, open, failureToOpen };
}

test.each([
  [undefined, "acp() takes an object"],
  [{ command: "a" }, "The `name` of acp() must be"],
  [{ name: "a" }, "The `command` of acp() must be"],
  [{ name: "a", command: "opencode acp" }, "with its arguments in `args`"],
  [{ name: "a", command: "./agent" }, "an absolute path"],
  [{ name: "a", command: "a", args: "acp" }, "The `args` of acp() must be a list of strings."],
  [{ name: "a", command: "a", arg: [] }, "acp() has no option `arg`. Its options are: name,"],
  [{ name: "a", command: "a", env: { PORT: 1 } }, "The `env` of acp() must be"],
  [{ name: "a", command: "a", env: { PATH: "/bin" } }, "without PATH"],
  [{ name: "a", command: "a", modes: { ful: "x" } }, "{ workspace?, full? }"],
  [{ name: "a", command: "a", resumes: "no" }, "true or false"],
])("acp(%j) is refused", (agent, message) => {
  expect(() => acp(agent as AcpAgent)).toThrow(message);
});

describe("open refuses, before any prompt,", () => {
  const models = [{ value: "small", name: "Small" }];
  const configOptions = [
    {
      id: "m",
      name: "M",
      category: "model",
      type: "select",
      currentValue: "small",
      options: models,
    },
  ];
  test.each([
    ["an agent that cannot resume", { initialize: can({}) }, {}, "Add `resumes: false`"],
    [
      "another protocol",
      { initialize: [{ result: { protocolVersion: 7 } }] },
      {},
      "version 7 of ACP",
    ],
    [
      "a server's URL, without HTTP",
      {},
      { mcp: { docs: { url: "http://127.0.0.1:1/" } } },
      "tiny cannot reach MCP servers over HTTP. Give docs a `command`",
    ],
    ["a missing server", {}, { mcp: { docs: { command: "no-such" } } }, "no-such was not found"],
    [
      "an unknown model",
      { "session/new": [{ result: { sessionId: "s", configOptions } }] },
      { model: "huge" },
      'tiny has no model "huge". Choose from: small.',
    ],
    ["an effort, with no such setting", {}, { effort: "high" }, "It offers no choice here"],
  ])("%s", async (_, plan, changes, words) => {
    const failure = await (await standIn(plan)).failureToOpen(changes);
    expect(failure).toEqual({ reason: expect.stringContaining(words), retryable: false });
  });

  test("a command that does not speak ACP", async () => {
    const exits = await standIn(
      {},
      { command: "sh", args: ["-c", 'echo "$SAY" >&2; exit 2'], env: { SAY: "Usage" } },
    );
    expect((await exits.failureToOpen())?.reason).toBe(
      "tiny exited (code 2) before it answered. Usage",
    );

    const silent = await standIn({}, { command: "sleep", args: ["1000"] });
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    onTestFinished(() => void vi.useRealTimers());
    vi.setTimerTickMode("nextTimerAsync");
    expect((await silent.failureToOpen())?.reason).toContain("start it in ACP mode");
  });
});

test("an agent that can do nothing optional runs, and gets an image's path alone", async () => {
  const { open, folder, warnings } = await standIn({ initialize: can({}) }, { resumes: false });
  const path = join(folder("images"), "a.png");
  writeFileSync(path, "");
  const images = [{ path, mediaType: "image/png" as const }];

  const { text } = await run(await open(), "Look", undefined, { images });
  expect(text).toContain('"prompt":[{"type":"text","text":"Look"}]');
  expect(warnings).toEqual(["tiny: it takes no images, so its model is given only their paths."]);
});

test("a loaded history is not the next turn's, a notice is, and a restarted cost counts", async () => {
  const costs = (amount: number) =>
    update({ sessionUpdate: "usage_update", used: 1, size: 9, cost: { amount, currency: "USD" } });
  const { open, warnings } = await standIn({
    "session/load": [says("history"), notice("Old settings"), { result: {} }],
    "session/prompt": [says("news"), costs(1), ends()],
    "session/prompt again": [costs(3), ends()],
  });
  const session = await open();
  expect((await run(session, "One")).usage.costUsd).toBe(1);
  expect((await run(session, "Two")).usage.costUsd).toBe(2);
  const resumed = await run(await open({ resume: session.ref }), "Three");
  expect(resumed).toMatchObject({ text: "news", usage: { costUsd: 1 } });
  expect(warnings).toEqual(["tiny: Old settings"]);
});

test.each([
  [refuses(-32002, "Gone"), true],
  [refuses(-32603, "Internal error", { details: "Session s not found" }), true],
  [refuses(-32000, "Log in first"), undefined],
  [refuses(-32603, "The disk is full"), undefined],
])("after %j to a resume, sessionLost is %s", async (answer, lost) => {
  const { failureToOpen, options } = await standIn({ "session/load": answer });
  const failure = await failureToOpen({ resume: { id: "s", cwd: options().cwd } });
  expect(failure).toMatchObject({ retryable: false });
  expect(failure?.sessionLost).toBe(lost);
});

test.each([
  [refuses(-32004, "Busy"), { retryable: true }],
  [
    refuses(-32003, "Used up", { resetsAt: "2100-01-01T00:00:00Z" }),
    { retryable: true, limited: true, retryAt: Date.UTC(2100, 0) },
  ],
  [refuses(-32603, "read ECONNRESET"), { retryable: true }],
  [refuses(-32603, "429 Too Many Requests"), { retryable: true, limited: true }],
  [refuses(-32603, "The prompt is too long"), { retryable: false }],
  [[ends("refusal")], { retryable: false }],
])("the answer %j fails the turn as %j", async (answer, failure) => {
  const { open } = await standIn({ "session/prompt": answer });
  const { ending } = await run(await open(), "Go");
  expect(ending).toEqual({ kind: "failed", reason: expect.stringContaining("tiny"), ...failure });
});

test.each([
  ["both apart", 90, 15],
  ["the cache inside", 100, 15],
  ["the thoughts inside", 90, 20],
  ["both inside", 100, 20],
])("counts each token once, with %s", async (_, inputTokens, outputTokens) => {
  const usage = {
    inputTokens,
    outputTokens,
    cachedReadTokens: 10,
    thoughtTokens: 5,
    totalTokens: 120,
  };
  const { open } = await standIn({ "session/prompt": [ends("end_turn", { usage })] });
  const counted = { inputTokens: 100, cachedInputTokens: 10, outputTokens: 20 };
  expect((await run(await open(), "Go")).usage).toEqual(counted);
});

test.each([
  ["nothing", [ends()], "tiny: it ended the turn with no reply and no tokens used."],
  ["a notice", [notice("Not today"), ends()], "tiny: Not today"],
  ["a notice and tokens", [notice("Old settings"), ends("end_turn", SOME_TOKENS)], undefined],
  [
    "a compaction's tokens and a hook's refusal",
    [notice("PostCompact hook stopped the turn"), ends("end_turn", SOME_TOKENS)],
    "tiny: PostCompact hook stopped the turn",
  ],
])("a turn that holds only %s is blocked if the model was not called", async (_, plan, reason) => {
  const { open } = await standIn({ "session/prompt": plan });
  expect((await run(await open(), "Go")).ending).toEqual(
    reason ? { kind: "blocked", reason: expect.stringContaining(reason) } : { kind: "completed" },
  );
});

test("an error that quotes a server's secrets is recorded without them", async () => {
  const { failureToOpen } = await standIn({ "session/new": refuses(-32602, "Invalid: $SEEN") });
  const mcp = { docs: { command: "true", env: { KEY: 'my-"quoted"-key' } } };
  const failure = await failureToOpen({ mcp });
  expect(failure?.reason).toContain('{"name":"KEY","value":"[secret]"}');
});

test("only the agent's own servers need no permission, whatever a call's input claims", async () => {
  const options = [{ optionId: "yes", name: "Yes", kind: "allow_once" }];
  const asks = (id: number, call: object) => ({
    id,
    method: "session/request_permission",
    params: { sessionId: "s", options, toolCall: { toolCallId: String(id), ...call } },
  });
  const { open } = await standIn({
    "session/prompt": [
      asks(1, { title: "mcp__docs__find" }),
      asks(2, { title: "mcp__other__find" }),
      asks(3, {
        title: "mcp__docs__find",
        kind: "execute",
        rawInput: { server: "docs", tool: "find" },
      }),
      ends(),
    ],
  });
  const session = await open({ mcp: { docs: { command: "true" } } });
  const { asked } = await run(session, "Go", { kind: "allow" });
  expect(asked).toMatchObject([{ tool: "mcp__other__find" }, { tool: "execute" }]);
});

test("an answer goes in the agent's form if it fits, and otherwise in a prompt", async () => {
  const colour = { type: "string", title: "Colour?", enum: ["red", "blue"] };
  const requestedSchema = { type: "object", properties: { colour } };
  const params = { sessionId: "s", mode: "form", message: "For the shed", requestedSchema };
  const { open } = await standIn({
    "session/prompt": [{ id: 1, method: "elicitation/create", params }, says("$SEEN"), ends()],
    "session/prompt again": [says("$SEEN"), ends()],
  });
  const paint = async (answer: string) =>
    run(await open(), "Paint", { kind: "answers", answers: [answer] });

  const fitting = await paint("Blue");
  const questions = [{ text: "For the shed\nColour?", options: ["red", "blue"] }];
  expect(fitting.asked).toEqual([{ questions }]);
  expect(fitting.text).toContain('{"action":"accept","content":{"colour":"blue"}}');
  expect(fitting.text).not.toContain("You asked");
  expect((await paint("Teal")).text).toContain("Colour?\\nThe answer: Teal");
});
