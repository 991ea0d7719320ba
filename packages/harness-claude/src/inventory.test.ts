import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { asObject, type JsonObject, parseJsonLine } from "@awf/harness";
import { callTool, type ModelRequest, type Reply, say } from "@awf/scripted-model";
import { expect, test } from "vitest";
import { PLACEMENTS, runTurn, scratchClaude } from "./test-support/scratch-claude.ts";

// When a new version of claude fails this test, give each new tool an input below, and see that
// the adapter knows what to make of each new event.

const choices = ["a", "b"].map((label) => ({ label, description: label }));
const finding = { file: "a.txt", line: 1, summary: "A bug.", failure_scenario: "It fails." };
const script = 'export const meta = { name: "w", description: "d" };\nreturn 1';

/** In the order of use. The web tools are refused their permission, and so reach nothing. */
const inputs = (cwd: string, url: string): Record<string, object> => ({
  ToolSearch: { query: "select:Monitor,TaskStop,NotebookEdit,WebFetch,WebSearch" },
  Write: { file_path: join(cwd, "a.txt"), content: "a" },
  Read: { file_path: join(cwd, "a.txt") },
  Edit: { file_path: join(cwd, "a.txt"), old_string: "a", new_string: "b" },
  NotebookEdit: {
    notebook_path: join(cwd, "a.ipynb"),
    new_source: "1",
    edit_mode: "insert",
    cell_type: "code",
  },
  Bash: { command: "true" },
  AskUserQuestion: {
    questions: [{ question: "Which?", header: "Which", multiSelect: false, options: choices }],
  },
  Agent: { description: "Look", prompt: "subtask", run_in_background: false },
  ListAgents: {},
  SendMessage: { to: "nobody-by-this-name", message: "hello", summary: "hello" },
  Monitor: { command: "echo event", description: "Watch", timeout_ms: 10_000 },
  Workflow: { script },
  TaskStop: { task_id: "none" },
  Skill: { skill: "simplify" },
  WebFetch: { url, prompt: "Read it" },
  WebSearch: { query: "nothing" },
  ReportFindings: { findings: [finding] },
  ExitPlanMode: { plan: "The plan." },
  EnterWorktree: { name: "side" },
  ExitWorktree: { action: "remove" },
  DeferredToolPlaceholder: {},
  SendUserMessage: { message: "A message.", status: "normal" },
});

const ONLY_IN_A_PANE = { McpTaskCheck: { task_id: "none" } };

/** What such a turn shows: the stream's messages, or in a pane the hooks and the file's entries. */
const EVENTS = {
  headless: {
    always: words(`assistant command_lifecycle control_request/can_use_tool control_response
      result/success system/background_tasks_changed system/init system/task_notification
      system/task_started system/task_updated user`),
    sometimes: words("system/task_progress tool_progress"),
  },
  "in a pane": {
    always: words(`assistant attachment hook/PermissionRequest hook/SessionStart hook/Stop
      hook/UserPromptSubmit queue-operation system/stop_hook_summary user`),
    sometimes: words(`ai-title api-request api-request-blob api-request-route api-request-shape
      atis-latch call-started file-history-delta file-history-snapshot last-prompt launched mode
      permission-mode relocated system/turn_duration tools-used worktree-state`),
  },
};

function words(text: string): string[] {
  return text.split(/\s+/);
}

/** Offered to some accounts only, or withheld by awf. A model may call them all the same. */
const NOT_OFFERED: Record<string, object> = {
  PushNotification: { message: "A notification.", status: "proactive" },
  ScheduleWakeup: { delaySeconds: 60, reason: "r", prompt: "p", noop: true },
  CronCreate: { cron: "* * * * *", prompt: "p" },
  EnterPlanMode: {},
};

/** A tool that is to be found with `ToolSearch` is only named, in a reminder. */
function toolsOffered({ tools, conversation }: ModelRequest): string[] {
  const reminder = conversation.map(({ text }) => text).join("\n");
  const deferred = /deferred tools are now available.*\n((?:.+\n)+)/.exec(reminder)?.[1] ?? "";
  return [...tools, ...(deferred.match(/^\w+/gm) ?? [])].sort();
}

function kindOf({ type, subtype, request, attachment, hook_event_name }: JsonObject): string {
  const detail = subtype ?? asObject(request)?.subtype ?? hook_event_name;
  return attachment ? "attachment" : [type ?? "hook", detail].filter(Boolean).join("/");
}

test.each(PLACEMENTS)(
  "each tool that claude offers can be used in a turn, %s",
  async (placement) => {
    const calls: Reply[] = [];
    const { openAt, model, cwd, transcript, env } = await scratchClaude(
      ({ prompt }) => (prompt === "subtask" ? undefined : calls.shift()) ?? say("ok"),
      { CLAUDE_CODE_BRIEF: "1", DISABLE_BRIEF_MODE_STOP_HOOK: "1" },
    );
    writeFileSync(
      join(cwd, "a.ipynb"),
      '{"cells":[],"metadata":{},"nbformat":4,"nbformat_minor":5}',
    );
    const commit =
      "git -c user.name=t -c user.email=t@example.invalid commit -q --allow-empty -m t";
    execFileSync("sh", ["-c", `git init -q && ${commit}`], { cwd, env });
    const known = { ...inputs(cwd, model.url), ...(placement === "in a pane" && ONLY_IN_A_PANE) };
    const used = Object.entries({ ...known, ...NOT_OFFERED });
    calls.push(
      callTool("Read", { file_path: join(cwd, "a.ipynb") }),
      ...used.map(([name, input]) => callTool(name, input)),
    );

    const session = await openAt(placement);
    const asked: string[] = [];
    const { events, ending } = await runTurn(
      session,
      "Use every tool",
      undefined,
      async (event) => {
        if (!("id" in event)) return;
        const tool = event.kind === "permission" ? event.tool : "a question";
        asked.push(tool);
        const allowed = event.kind === "permission" && !tool.startsWith("Web");
        await session.answer?.(
          event.id,
          allowed ? { kind: "allow" } : { kind: "decline", message: "No." },
        );
      },
    );

    expect.soft(toolsOffered(model.requests[0])).toEqual(Object.keys(known).sort());
    expect.soft(ending).toEqual({ kind: "completed" });
    expect
      .soft(events.flatMap((event) => (event.kind === "tool" ? event.name : [])))
      .toEqual(["Read", ...used.map(([name]) => name)]);
    expect.soft(asked).toEqual(["a question", "Workflow", "WebFetch", "WebSearch"]);
    expect
      .soft(events.flatMap((event) => ("toUser" in event ? event.text : [])))
      .toEqual(["a.txt:1: A bug. It fails.", "The plan.", "A message.", "A notification."]);

    const messages = transcript()
      .split("\n")
      .flatMap((line) => parseJsonLine(line) ?? []);
    const kinds = new Set(messages.map(kindOf));
    const { always, sometimes } = EVENTS[placement];
    expect([...kinds].filter((kind) => !sometimes.includes(kind)).sort()).toEqual(always);
  },
);
