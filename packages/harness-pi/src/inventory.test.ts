import { readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { callTool, say } from "@awf/scripted-model";
import { expect, test } from "vitest";
import { drain, NEVER, PLACEMENTS, realPi, skipWherePiCannotRun } from "./test-support/real-pi.ts";

// When a new version of pi fails a list here, decide what awf should do with what is new.
skipWherePiCannotRun();

const PI = "../../../scripts/harnesses/node_modules/@earendil-works/pi-coding-agent";
const words = (list: string) => list.trim().split(/\s+/).sort();

/** The names that `pattern` finds in one declaration of pi's shipped types. */
function declared(file: string, declaration: string, pattern: RegExp): string[] {
  const source = readFileSync(
    join(realpathSync(fileURLToPath(new URL(PI, import.meta.url))), file),
    "utf8",
  );
  const body = source.split(/^export /m).find((part) => part.startsWith(declaration)) ?? "";
  return [...new Set([...body.matchAll(pattern)].map(([, name]) => String(name)))].sort();
}

test("pi declares the events and requests that awf knows of", () => {
  const types = /^ {4}type: "(\w+)"/gm;
  expect(declared("../pi-agent-core/dist/types.d.ts", "type AgentEvent ", types)).toEqual(
    words(`agent_start agent_end turn_start turn_end message_start message_update message_end
      tool_execution_start tool_execution_update tool_execution_end`),
  );
  expect(declared("dist/core/agent-session.d.ts", "type AgentSessionEvent ", types)).toEqual(
    words(`agent_end agent_settled queue_update entry_appended session_info_changed
      thinking_level_changed compaction_start compaction_end auto_retry_start auto_retry_end
      summarization_retry_scheduled summarization_retry_attempt_start summarization_retry_finished
      bash_execution_update`),
  );
  const requests = "type RpcExtensionUIRequest ";
  expect(declared("dist/modes/rpc/rpc-types.d.ts", requests, /method: "(\w+)"/g)).toEqual(
    words("select confirm input editor notify setStatus setWidget setTitle set_editor_text"),
  );
  const api = "interface ExtensionAPI ";
  expect(declared("dist/core/extensions/types.d.ts", api, /on\(event: "(\w+)"/g)).toEqual(
    words(`project_trust resources_discover mcp_servers_change session_start session_info_changed
      session_before_switch session_before_fork session_before_compact session_compact
      session_compact_failed session_shutdown session_before_tree session_tree context
      context_with_system cache_warming_decision before_provider_request before_provider_headers
      after_provider_response provider_stream_event before_agent_start agent_start agent_end
      agent_before_settle agent_settled ui_prompt_start ui_prompt_end turn_start turn_end
      message_start message_update message_end tool_execution_start tool_execution_update
      tool_execution_end model_select thinking_level_select tool_call tool_result user_bash input`),
  );
});

const CALLS = {
  write: { path: "a.txt", content: "one" },
  edit: { path: "a.txt", edits: [{ oldText: "one", newText: "two" }] },
  read: { path: "a.txt" },
  // What it leaves running holds its output open.
  bash: { command: "sleep 600 & echo started" },
  powershell: { command: "echo hello" },
  grep: { pattern: "two" },
  find: { pattern: "*.txt" },
  ls: {},
  tool_search: { query: "anything" },
  codemode: { code: 'await tools.write({ path: "../outside", content: "x" })' },
  ask_user: { questions: [{ question: "Colour?" }] },
};

const LIST_TOOLS = `export default (pi) => pi.on("before_agent_start", ({ prompt }) => {
  if (prompt === "All") pi.setActiveTools(pi.getAllTools().map(({ name }) => name));
});`;

test.each(PLACEMENTS)("a model can use each of pi's tools, %s", async (placement) => {
  const calls = Object.entries(CALLS).map(([name, input]) => callTool(name, input));
  const { open, userFile, requests } = await realPi(
    ({ prompt, step }) => (prompt === "All" && calls[step]) || say("Done"),
  );
  await userFile("extensions/all-tools.js", LIST_TOOLS);
  const session = await open({}, placement);
  await drain(session.turn("Default", NEVER));
  expect(requests.at(-1)?.tools.toSorted()).toEqual(words("read bash edit write ask_user"));

  const { ending, events } = await drain(
    session.turn("All", NEVER),
    (event) =>
      "id" in event && session.answer?.(event.id, { kind: "decline", message: "Not now." }),
  );
  expect(requests.at(-1)?.tools.toSorted()).toEqual(Object.keys(CALLS).sort());
  expect(ending).toEqual({ kind: "completed" });
  expect(events.map((event) => (event.kind === "tool" ? event.name : event.kind))).toEqual([
    ...Object.keys(CALLS).slice(0, -1),
    // A script's own call is held like any other.
    ...["write", "permission"],
    ...["question", "text"],
  ]);
});

const USE_THE_UI = `export default (pi) => {
  pi.on("session_start", async (_, { ui, mode }) => {
    if (mode === "rpc") await ui.confirm("Load the team's rules?", "");
  });
  pi.on("before_agent_start", async (_, { ui, mode }) => {
    ui.setStatus("mine", "status");
    ui.setWidget("mine", ["widget"]);
    ui.setTitle("title");
    ui.setEditorText("");
    ui.notify("\\u001b[31mA notice\\u001b[0m");
    for (const [content, display] of [["A shown message", true], ["A hidden one", false]]) {
      pi.sendMessage({ customType: "mine", content, display }, { triggerTurn: false });
    }
    if (mode !== "rpc") return;
    const answers = [
      await ui.select("Select", ["a", "b"]),
      await ui.confirm("Confirm", "Sure?"),
      await ui.input("Input"),
      await ui.editor("Editor", "Draft"),
      await ui.input("Too late", "", { timeout: 1 }),
    ];
    throw new Error(JSON.stringify(answers));
  });
};`;

test("an extension's dialogs reach a person, and its notices the log", async () => {
  const { open, userFile, warnings } = await realPi(() => say("Done"));
  await userFile("extensions/mine.js", USE_THE_UI);
  const session = await open();
  const { ending, events } = await drain(session.turn("Go", NEVER), async (event) => {
    if (event.kind === "permission") await session.answer?.(event.id, { kind: "allow" });
    if (event.kind !== "question") return;
    const isLate = event.questions[0]?.text === "Too late";
    if (isLate) await expect.poll(() => warnings.join()).toContain("failed");
    expect(await session.answer?.(event.id, { kind: "answers", answers: ["b"] })).toBe(!isLate);
  });
  expect(ending).toEqual({ kind: "completed" });
  expect(events).toMatchObject([
    { questions: [{ text: "Select", options: ["a", "b"] }] },
    { kind: "permission", tool: "extension", text: "Confirm\nSure?" },
    { questions: [{ text: "Input" }] },
    { questions: [{ text: "Editor\nDraft" }] },
    { questions: [{ text: "Too late" }] },
    { text: "Done" },
  ]);
  expect(warnings).toEqual([
    "pi: An extension asked outside a turn, and got no answer: Load the team's rules?",
    "pi: A notice",
    expect.stringMatching(/mine\.js failed: \["b",true,"b","b",null\]$/),
    "pi: A shown message",
  ]);
});

test("in a pane too, an extension's notices reach the log", async () => {
  const { open, userFile, warnings } = await realPi(() => say("Done"));
  await userFile("extensions/mine.js", USE_THE_UI);
  const { ending } = await drain((await open({}, "in a pane")).turn("Go", NEVER));
  expect(ending).toEqual({ kind: "completed" });
  expect(warnings).toEqual(["pi: A notice", "pi: A shown message"]);
});
