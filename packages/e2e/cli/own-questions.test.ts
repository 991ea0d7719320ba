import { existsSync } from "node:fs";
import { join } from "node:path";
import { callTool, type Reply, type Script, say, shell } from "@awf/scripted-model";
import { describe, expect, test } from "vitest";
import { HARNESSES, type HarnessName, harnessProject } from "../test-support/harnesses.ts";
import { jsonLines, SLOWLY, workflowFile } from "../test-support/index.ts";
import { inTurns } from "../test-support/moves.ts";

const RUN = ["run", "flow.ts", "--id", "r1", "--json"];
const WFA_ASK = "wfa ask 'Which colour?' --option red --option blue";
const FINISH = "wfa result --note done";
const PARTICIPANT = 'ask: await wf.participants.connect({ key: "lead" })';
const OPTIONS = ["red", "blue"];

interface Runtime {
  harness: HarnessName;
  model?: string;
}

/** One task for `painter`, whom the workflow opens with `settings`. */
async function painterProject(runtime: Runtime, script: Script, settings = "") {
  const flow = workflowFile(`
    async run(wf) {
      const painter = await wf.agents.open({
        key: "painter", runtime: ${JSON.stringify(runtime)}, ${settings}
      });
      const schema = z.object({ note: z.string() });
      const { outcome } = await painter.run({ prompt: "Paint the shed.", schema });
      return outcome.answered ? outcome.value : wf.stop(outcome.reason);
    },`);
  const project = await harnessProject(
    { [runtime.harness]: script },
    { "flow.ts": flow.replace("z }", "tool, z }") },
  );
  const recorded = async (type: string) => {
    const { stdout } = await project.awf(["logs", "flow/r1", "--json"]);
    return jsonLines(stdout).filter((entry) => entry.type === type);
  };

  return {
    ...project,
    recorded,
    lastRequest: () => project.requests[runtime.harness].at(-1),
    /** Starts the run. `completed` waits for its end, which must be the agent's result. */
    begin() {
      const run = project.start(RUN);
      const completed = async () => {
        const { stdout, stderr } = await run.finished;
        expect(jsonLines(stdout), stderr).toMatchObject([{ value: { note: "done" } }]);
      };
      return { run, completed };
    },
    /** Answers the one open question once the agent has no process, and returns that question. */
    async replyWhenIdle(answer: string) {
      const open = async () => jsonLines((await project.awf(["inbox", "--open", "--json"])).stdout);
      await expect.poll(open, SLOWLY).toMatchObject([{ asks: true }]);
      await expect.poll(project.harnessProcesses).toEqual([]);
      const [question] = await open();
      expect(project.harnessProcesses()).toEqual([]);
      expect(await project.awf(["reply", "flow/r1", "painter", answer])).toMatchObject({ code: 0 });
      return question;
    },
  };
}

/**
 * A model that goes through `steps`. It makes each call once it has read the words before it, and
 * until then ends its turn. It hands back a result after the last.
 */
function following(...steps: (Reply | RegExp)[]): Script {
  const rest = [...steps, shell(FINISH)];
  return ({ conversation }) => {
    const read = conversation.slice(conversation.findLastIndex((m) => m.kind === "toolCall") + 1);
    const text = read.map((message) => message.text).join("\n");
    while (rest[0] instanceof RegExp && rest[0].test(text)) rest.shift();
    const [next] = rest;
    if (next === undefined || next instanceof RegExp) return say("That is all for now.");
    rest.shift();
    return next;
  };
}

const labelled = {
  question: "Which colour?",
  header: "Colour",
  options: OPTIONS.map((label) => ({ label, description: label })),
};

describe.each<[string, Runtime, Reply]>([
  [
    "claude's AskUserQuestion",
    { harness: "claude" },
    callTool("AskUserQuestion", { questions: [{ ...labelled, multiSelect: false }] }),
  ],
  [
    "codex's request_user_input",
    { harness: "codex", model: "gpt-5.5" },
    callTool("request_user_input", { questions: [{ ...labelled, id: "colour" }] }),
  ],
  [
    "codex's request_user_input_async",
    { harness: "codex" },
    callTool("request_user_input_async", {
      questions: [{ title: "Which colour?", options: OPTIONS }],
    }),
  ],
  ["wfa ask on claude", { harness: "claude" }, shell(WFA_ASK)],
  ["wfa ask on codex", { harness: "codex" }, shell(WFA_ASK)],
])("%s", (_, runtime, question) => {
  test("gets an answer that is not among the options", async () => {
    const project = await painterProject(
      runtime,
      following(question, /Neither red nor blue: Mauve/),
      'ask: ({ options }) => "Neither " + options.join(" nor ") + ": Mauve"',
    );
    await project.begin().completed();

    expect(await project.recorded("ask-ended")).toMatchObject([
      { end: { kind: "answered", text: "Neither red nor blue: Mauve" } },
    ]);
  });

  test("is told that nobody answered when nobody is there", async () => {
    const project = await painterProject(
      runtime,
      following(question, /Nobody answered|did not answer/),
    );
    await project.begin().completed();

    expect(await project.recorded("ask-ended")).toMatchObject([{ end: { kind: "nobody" } }]);
  });

  test("gets a participant's answer, given while the agent had no process", async () => {
    const project = await painterProject(runtime, following(question, /Mauve/), PARTICIPANT);
    const { completed } = project.begin();

    expect(await project.replyWhenIdle("Mauve")).toMatchObject({
      text: "Which colour?",
      options: OPTIONS,
    });
    await completed();
    expect(project.lastRequest()?.prompt).toContain("Mauve");
  });
});

describe("codex's message to its user", () => {
  const message = callTool("send_message_to_user_async", { message: "Red or blue?" });
  const logged = { message: "painter says: Red or blue?" };

  test("becomes a question when the turn ends with no result", async () => {
    const script = following(message, /Mauve/);
    const project = await painterProject({ harness: "codex" }, script, PARTICIPANT);
    const { completed } = project.begin();

    expect(await project.replyWhenIdle("Mauve")).toMatchObject({ text: "Red or blue?" });
    await completed();
    expect(await project.recorded("turn-started")).toMatchObject([{}, { kind: "resumed" }]);
  });

  test.each([
    ["a result follows", following(message), PARTICIPANT],
    ["nobody is there", following(message, /ended with no result/), ""],
  ])("is only logged when %s", async (_, script, settings) => {
    const project = await painterProject({ harness: "codex" }, script, settings);
    await project.begin().completed();

    expect(await project.recorded("log")).toMatchObject([logged]);
    expect(await project.recorded("message")).toEqual([]);
  });
});

describe("an answer to wfa ask that comes late on codex", () => {
  const WHEN_INPUT_ENDS =
    'ask: () => new Promise((give) => process.stdin.on("end", () => give("Mauve")).resume())';

  test("starts the next turn, once wfa has stopped waiting", async () => {
    const asking = callTool("exec_command", { cmd: WFA_ASK });
    const project = await painterProject(
      { harness: "codex" },
      following(asking, /No answer yet/, /Mauve/),
      WHEN_INPUT_ENDS,
    );
    const { run, completed } = project.begin();
    await expect.poll(() => project.recorded("turn-ended"), SLOWLY).toHaveLength(1);
    run.child.stdin.end();

    await completed();
    expect(project.lastRequest()?.prompt).toMatch(/Which colour\?.*Mauve/s);
  });

  test("starts the next turn, when codex let go of the command before that", async () => {
    const asking = callTool("exec_command", { cmd: WFA_ASK, yield_time_ms: 250 });
    const script = following(asking, /session_id/, /Mauve/);
    const project = await painterProject(
      { harness: "codex" },
      async (request) => {
        if (request.step > 0)
          await expect.poll(() => project.recorded("asked"), SLOWLY).toHaveLength(1);
        return script(request);
      },
      WHEN_INPUT_ENDS,
    );
    const { run, completed } = project.begin();
    await expect.poll(() => project.recorded("turn-ended"), SLOWLY).toHaveLength(1);
    run.child.stdin.end();

    await completed();
    expect(project.lastRequest()?.prompt).toMatch(/Which colour\?.*Mauve/s);
  });
});

describe.each(HARNESSES)("on the real %s", (harness) => {
  /** A project whose model follows `steps`, given a call that writes outside the agent's folder. */
  async function reachingOut(steps: (write: Reply) => (Reply | RegExp)[], settings?: string) {
    const project = await painterProject({ harness }, (request) => script(request), settings);
    const path = join(project.home, "outside.txt");
    const write =
      harness === "claude"
        ? callTool("Write", { file_path: path, content: "paint" })
        : callTool("exec_command", {
            cmd: `touch ${path}`,
            sandbox_permissions: "require_escalated",
            justification: "The shed is outside.",
          });
    const script: Script = following(...steps(write));
    return { ...project, path };
  }

  test("a permission is denied when nobody is there", async () => {
    const project = await reachingOut((write) => [write, /Permission denied: nobody/]);
    await project.begin().completed();

    expect(existsSync(project.path)).toBe(false);
  });

  test("a participant allows a call, which goes through when it is repeated", async () => {
    const project = await reachingOut(
      (write) => [write, /End your turn/, /same call again/, write],
      PARTICIPANT,
    );
    const { completed } = project.begin();
    await expect.poll(() => project.recorded("turn-ended"), SLOWLY).toHaveLength(1);
    expect(existsSync(project.path)).toBe(false);

    expect((await project.replyWhenIdle("allow")).text).toContain(project.path);
    await completed();
    expect(existsSync(project.path)).toBe(true);
  });

  test("wfa tool with no input does not wait for any", async () => {
    const project = await painterProject(
      { harness },
      inTurns(["wfa tool stock", FINISH]),
      'tools: { stock: tool({ description: "Counts the tins.", handler: () => "7 tins" }) }',
    );
    await project.begin().completed();

    expect(project.lastRequest()?.toolResults[0]).toContain("7 tins");
  });
});
