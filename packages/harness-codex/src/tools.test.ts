import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { callTool, type ModelRequest, type Reply, say } from "@awf/scripted-model";
import { expect, test } from "vitest";
import { GIF, isSubAgent, realCodex, runTurn } from "./test-support/real-codex.ts";

// These tables are all the tools that the pinned codex offers. When a newer one adds a tool, find
// out what it does to a turn, and add a harmless use of it here.

/** A tool's input, and what the model then reads. `<id>` or `<number>` is what the last group captured. */
type Use = readonly [input: unknown, result: RegExp];
type Uses = Readonly<Record<string, Use>>;

const options = ["red", "blue"].map((label) => ({ label, description: label }));
const ASK = { questions: [{ id: "c", header: "Colour", question: "Colour?", options }] };

const FILES: Uses = {
  exec_command: [
    { cmd: "read x; echo got-$x", tty: true, yield_time_ms: 250 },
    /session.id\W+(\d+)/i,
  ],
  write_stdin: [{ session_id: "<number>", chars: "it\n", yield_time_ms: 30_000 }, /got-it/],
  apply_patch: ["*** Begin Patch\n*** Add File: new\n+x\n*** End Patch", /completed|Success/],
  view_image: [{ path: "dot.gif" }, /^$|data:/],
  list_agent_models: [{}, /gpt-/],
};

const CODE_MODE: Uses = {
  exec: [
    `text("nested:" + ALL_TOOLS.map(({ name }) => name).join());
    yield_control();
    await tools.exec_command({ cmd: "until [ -e yielded ]; do sleep 0.05; done", yield_time_ms: 30000 });
    text("late")`,
    /cell ID (\d+)/,
  ],
  wait: [{ cell_id: "<id>" }, /late/],
  sleep: [{ duration_ms: 1000 }, /Sleep completed/],
  clock__curr_time: [{}, /20\d\d-/],
  list_mcp_resources: [{}, /resources/],
  list_mcp_resource_templates: [{}, /resourceTemplates/],
  read_mcp_resource: [{ server: "none", uri: "none" }, /unknown MCP server/],
  send_message_to_user_async: [{ message: "The disk is nearly full." }, /accepted/],
};

const SUB_AGENTS: Uses = {
  spawn_agent: [{ task_name: "helper", message: "Look" }, /root\/helper/],
  wait_agent: [{}, /"timed_out":false/],
  send_message: [{ target: "helper", message: "Note" }, /^$/],
  followup_task: [{ target: "helper", message: "More" }, /^$/],
  interrupt_agent: [{ target: "helper" }, /previous_status/],
  list_agents: [{}, /root\/helper/],
};

const olderSubAgents = (prefix: string): Uses => ({
  [`${prefix}spawn_agent`]: [{ message: "Look" }, /"agent_id":"([^"]+)/],
  [`${prefix}wait_agent`]: [{ targets: ["<id>"] }, /from-the-helper/],
  [`${prefix}close_agent`]: [{ target: "<id>" }, /previous_status/],
  [`${prefix}resume_agent`]: [{ id: "<id>" }, /status/],
  [`${prefix}send_input`]: [{ target: "<id>", message: "More" }, /submission_id/],
});

const OK = /"isError":false/;

/** The terminal interface adds these, as an MCP server of its own. */
const INTERFACE: Uses = Object.fromEntries(
  Object.entries<Use>({
    set_thread_title: [{ title: "Renamed" }, /Renamed/],
    list_threads: [{}, OK],
    create_thread: [{ prompt: "on-the-side" }, /threadId\W+([\w-]{36})/],
    wait_threads: [{ targets: [{ threadId: "<id>" }], timeoutMs: 30_000 }, OK],
    read_thread: [{ threadId: "<id>" }, OK],
    send_message_to_thread: [{ threadId: "<id>", prompt: "on-the-side" }, OK],
    set_thread_archived: [{ threadId: "<id>", archived: true }, OK],
    list_archived_threads: [{}, OK],
    fork_thread: [{}, OK],
    list_worktrees: [{}, OK],
    create_worktree: [{ allowAsync: true }, OK],
    get_worktree_creation_status: [{ operationId: "none" }, /Unknown operation/],
    open_in_codex: [{ target: { type: "file", path: "new" } }, OK],
  }).map(([name, use]) => [`mcp__codex_tui__${name}`, use]),
);

const SEARCH: Use = [{ query: "tool agent user", limit: 100 }, /spawn_agent/];
/** To come last, since its answer cuts short whichever call is under way. */
const ASK_IN_PASSING: Use = [{ questions: [{ title: "Size?" }] }, /accepted/];

test.each([
  {
    placement: "headless",
    name: "gpt-6.3-astra",
    uses: {
      ...FILES,
      ...CODE_MODE,
      ...SUB_AGENTS,
      message_user__request_user_input: [ASK, /teal/],
      request_user_input_async: ASK_IN_PASSING,
    },
    asks: ["Colour?", "Size?"],
  },
  {
    placement: "headless",
    name: "gpt-5.5",
    uses: {
      tool_search: SEARCH,
      ...FILES,
      ...olderSubAgents(""),
      request_user_input: [ASK, /teal/],
    },
    asks: ["Colour?"],
    // The provider runs it, so no reply can call it.
    hosted: ["web_search"],
  },
  {
    placement: "pane",
    name: "gpt-6.3-astra",
    uses: {
      ...FILES,
      ...CODE_MODE,
      ...olderSubAgents("multi_agent_v1__"),
      ...INTERFACE,
      message_user__request_user_input: [ASK, /unavailable/],
      request_user_input_async: ASK_IN_PASSING,
    },
    asks: ["Size?"],
  },
] as const)("$placement, $name uses each of its tools in one turn", async (row) => {
  const { placement, name, asks } = row;
  const uses = Object.entries(row.uses as Uses);
  const isCodeMode = "exec" in row.uses;
  let signs = 0;
  const signsAtCall: number[] = [];
  const isOwn = (request: ModelRequest) =>
    !isSubAgent(request) && request.body.prompt_cache_key === session.ref.id;
  const resultsIn = (request?: ModelRequest) =>
    (request?.conversation ?? []).flatMap(({ kind, text }) => (kind === "toolResult" ? text : []));

  function nextCall(results: readonly string[]): Reply {
    signsAtCall[results.length] = signs;
    const [tool, [input] = []] = uses[results.length] ?? [];
    if (!tool) return say("Done");
    if (tool === "wait") writeFileSync(join(cwd, "yielded"), "");
    const value =
      results.flatMap((text, index) => uses[index]?.[1][1].exec(text)?.[1] ?? []).at(-1) ?? "";
    return callTool(
      tool,
      JSON.parse(JSON.stringify(input).replace('"<number>"', value).replace("<id>", value)),
    );
  }
  const { open, model, cwd } = await realCodex(
    (request) => (isOwn(request) ? nextCall(resultsIn(request)) : say("from-the-helper")),
    { placement },
  );
  writeFileSync(join(cwd, "dot.gif"), GIF, "base64");
  const session = await open({ model: name, onSignOfLife: () => void signs++ });
  const asked: string[] = [];
  const { ending, progress } = await runTurn(session, "go", undefined, async (event) => {
    if (event.kind === "permission") await session.answer?.(event.id, { kind: "allow" });
    if (event.kind !== "question") return;
    asked.push(...event.questions.map(({ text }) => text));
    await session.answer?.(event.id, { kind: "answers", answers: ["teal"] });
  });
  const last = model.requests.findLast(isOwn);
  const results = resultsIn(last);

  expect(ending).toEqual({ kind: "completed" });
  const nested = /nested:(.*)/.exec(results.join("\n"))?.[1]?.split(",") ?? [];
  expect([...new Set([...(last?.tools ?? []), ...nested])].sort()).toEqual(
    [...uses.map(([tool]) => tool), ...("hosted" in row ? row.hosted : [])].sort(),
  );
  for (const [index, [tool, [, result]]] of uses.entries()) {
    expect.soft(results[index], tool).toMatch(result);
  }
  expect(asked).toEqual(asks);
  const message = { kind: "text", text: "The disk is nearly full.", toUser: true };
  // A sub-agent's late answer can make the model say its last word again.
  const said = progress.filter((event) => event.kind === "text" && event.text !== "Done");
  expect(said).toEqual(isCodeMode ? [message] : []);
  expect(progress.at(-1)).toEqual({ kind: "text", text: "Done" });
  if (!isCodeMode) return;
  const sleep = uses.findIndex(([tool]) => tool === "sleep");
  const whileAsleep = Number(signsAtCall[sleep + 1]) - Number(signsAtCall[sleep]);
  expect(whileAsleep, "signs of life during a sleep").toBeGreaterThan(placement === "pane" ? 6 : 0);
});
