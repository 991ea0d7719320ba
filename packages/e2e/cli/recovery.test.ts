import { join } from "node:path";
import { shellWords } from "@awf/core/internal";
import { hang, type Script, say, shell, USAGE_PER_REPLY } from "@awf/scripted-model";
import { describe, expect, test } from "vitest";
import { HARNESSES, type HarnessName, harnessProject } from "../test-support/harnesses.ts";
import { jsonLines, workflowFile } from "../test-support/index.ts";
import { heard, inTurns } from "../test-support/moves.ts";
import { CONTINUE, printedCommand, START } from "../test-support/waiting-runs.ts";

/** Its agent `a` has two tasks and a route to `lead`. The value is the two answers. */
async function twoTasks(harness: HarnessName, script: Script) {
  const flow = workflowFile(`async run(wf) {
    const from = await wf.agents.open({ key: "a", runtime: "${harness}" });
    const to = await wf.participants.connect({ key: "lead" });
    await wf.messages.allow({ from, to, purpose: "Report and ask." });
    const first = await from.run({ prompt: "Read the alert." });
    const second = await from.run({ prompt: "Decide what to do." });
    return [first, second].map(({ outcome }) => outcome.value ?? outcome);
  }`);
  const project = await harnessProject({ [harness]: script }, { "flow.ts": flow });
  return {
    ...project,
    async sessions() {
      const entries = jsonLines((await project.awf(["logs", "r1", "--json"])).stdout);
      return new Set(entries.flatMap(({ session }) => session?.id ?? []));
    },
  };
}

const ASKS = inTurns(
  ["wfa result read"],
  ["wfa send --await-reply lead 'Page the on-call?'"],
  [({ prompt }) => `wfa result ${shellWords([heard(prompt)])}`],
);

describe.each(HARNESSES)("on the real %s", (harness) => {
  async function expectOneConversation(project: Awaited<ReturnType<typeof twoTasks>>) {
    expect(project.prompts(harness)).toEqual([
      expect.stringContaining("Read the alert."),
      expect.stringContaining("Decide what to do."),
      expect.stringContaining("> Yes, now"),
    ]);
    expect(project.requests[harness].at(-1)?.conversation).toEqual(
      expect.arrayContaining([
        { kind: "text", text: "End of turn 1." },
        { kind: "toolCall", text: expect.stringContaining("Page the on-call?") },
      ]),
    );
    expect((await project.sessions()).size).toBe(1);
    expect(project.harnessProcesses()).toEqual([]);
  }

  test("a question outlives kill -9, and its answer reaches the same session", async () => {
    const project = await twoTasks(harness, ASKS);
    const run = project.start(START);
    await run.printed("awf reply");
    await expect.poll(project.harnessProcesses).toEqual([]);
    run.kill("SIGKILL");
    await run.finished;

    const replied = await project.awf(["reply", "r1", "a", "Yes, now"]);
    expect(replied.code, replied.stderr).toBe(0);
    const continued = await project.shell(printedCommand(replied.stderr));
    expect(JSON.parse(continued.stdout), continued.stderr).toEqual(["read", "Yes, now"]);
    await expectOneConversation(project);
  });

  test("with --park, the reply alone finishes the run", async () => {
    const project = await twoTasks(harness, ASKS);
    expect((await project.awf([...START, "--park"])).stderr).toContain("flow/r1 parked");
    expect(project.harnessProcesses()).toEqual([]);

    expect((await project.awf(["reply", "r1", "a", "Yes, now"])).code).toBe(0);
    await expect
      .poll(async () => JSON.parse(await project.read(".awf/runs/flow/r1/output.json")))
      .toMatchObject({ attempt: 2, value: ["read", "Yes, now"] });
    await expectOneConversation(project);
  });

  test("a waker without the login keeps the answer for one that has it", async () => {
    const project = await twoTasks(harness, ({ prompt, step }) => {
      if (step > 0) return say("Done.");
      if (prompt.includes("> ")) return shell(`wfa result ${shellWords([heard(prompt)])}`);
      return shell(
        prompt.includes("Read") ? "wfa result read" : "wfa send --await-reply lead 'Go?'",
      );
    });
    const output = async () => JSON.parse(await project.read(".awf/runs/flow/r1/output.json"));
    await project.awf([...START, "--park"]);

    const env = { ANTHROPIC_API_KEY: undefined, SCRIPTED_MODEL_KEY: undefined };
    await project.awf(["reply", "r1", "a", "Yes, now"], { env });
    await expect.poll(output).toMatchObject({ attempt: 2 });
    const { held } = await output();
    expect(held).toMatchObject({
      code: "environment",
      why: expect.stringMatching(/(without|needs the variable) \w+_KEY/),
    });
    await project.shell(held.next);
    expect((await output()).value).toEqual(["read", "Yes, now"]);
  });

  test("in a copy of the project, the agent gets its answer and works in the copy", async () => {
    const project = await twoTasks(harness, ({ prompt, step }) => {
      if (step > 0) return say("Done.");
      if (prompt.includes("Yes, now")) return shell('wfa result "$(pwd -P)"');
      return shell(
        prompt.includes("Read") ? "wfa result read" : "wfa send --await-reply lead 'Go?'",
      );
    });
    await project.awf([...START, "--park"]);
    await project.shell("cp -a . ../copy");
    const cwd = join(project.dir, "../copy");
    const { stderr } = await project.awf(["reply", "r1", "a", "Yes, now"], { cwd });
    const adopted = await project.shell(printedCommand(stderr, "next"));
    expect(JSON.parse(adopted.stdout), adopted.stderr).toEqual(["read", cwd]);
  });

  test("a turn cut by kill -9 is recovered once its processes are gone, and a result stands", async () => {
    let handedBack = false;
    let old: number[] = [];
    let survivors: number[] | undefined;
    const project = await twoTasks(harness, ({ prompt, step }) => {
      if (prompt.includes("Decide")) return step === 0 ? shell("wfa result decided") : say("Done.");
      // It ignores SIGTERM, so it is still there when the next attempt begins.
      if (!prompt.includes("interrupted"))
        return shell("wfa send lead Begun; trap '' TERM; echo yes > busy; sleep 600");
      survivors ??= project.harnessProcesses().filter((pid) => old.includes(pid));
      if (step === 0) return shell("wfa result recovered");
      handedBack = true;
      return hang();
    });

    const first = project.start(START);
    await expect.poll(() => project.read("busy")).toBe("yes\n");
    old = project.harnessProcesses();
    first.kill("SIGKILL");
    await first.finished;

    const second = project.start(CONTINUE);
    await expect.poll(() => handedBack || second.stderr).toBe(true);
    expect(old).not.toEqual([]);
    expect(survivors).toEqual([]);
    second.kill("SIGKILL");
    await second.finished;

    const third = await project.awf(CONTINUE);
    expect(JSON.parse(third.stdout), third.stderr).toEqual(["recovered", "decided"]);
    expect(project.prompts(harness)).toEqual([
      expect.stringContaining("Read the alert."),
      expect.stringMatching(/was interrupted.*wfa send to lead.*Begun.*Read the alert/s),
      expect.stringContaining("Decide what to do."),
    ]);
    expect(project.requests[harness].at(-1)?.conversation).toContainEqual({
      kind: "toolCall",
      text: expect.stringContaining("wfa send lead Begun"),
    });
    expect((await project.sessions()).size).toBe(1);
    expect(project.harnessProcesses()).toEqual([]);
  });
});

test.each([
  ["codex", "200", "200 tokens"],
  ["claude", "0.0001usd", "$0.0001"],
] as const)(
  "%s stops at a budget of %s, and goes on with a larger",
  async (harness, given, said) => {
    const project = await twoTasks(harness, inTurns(["wfa result read"], ["wfa result decided"]));
    const spent = await project.awf([...START, "--budget", given]);
    expect(spent).toMatchObject({ code: 3, stderr: expect.stringContaining(`${said} is spent`) });
    expect((await project.awf(CONTINUE)).code).toBe(3);
    expect(project.prompts(harness)).toHaveLength(1);

    const continued = await project.shell(`${printedCommand(spent.stderr)} --json`);
    const { value, usage } = JSON.parse(continued.stdout);
    expect(value, continued.stderr).toEqual(["read", "decided"]);
    expect(project.prompts(harness)).toHaveLength(2);
    expect(usage.outputTokens).toBe(4 * USAGE_PER_REPLY.outputTokens);
  },
);

test("a waker without claude's own folder holds the run, until .env names that", async () => {
  const project = await twoTasks("claude", ASKS);
  const folder = join(project.home, "elsewhere");
  await project.awf([...START, "--park"], { env: { CLAUDE_CONFIG_DIR: folder } });
  await project.awf(["reply", "r1", "a", "Yes, now"]);
  const output = async () => JSON.parse(await project.read(".awf/runs/flow/r1/output.json"));
  await expect.poll(output).toMatchObject({
    held: { code: "environment", why: expect.stringContaining("without CLAUDE_CONFIG_DIR") },
  });

  await project.write({ ".env": `CLAUDE_CONFIG_DIR=${folder}` });
  await project.awf(["tick"]);
  await expect.poll(output).toMatchObject({ value: ["read", "Yes, now"] });
});
