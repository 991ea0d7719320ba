import { rmSync } from "node:fs";
import { join } from "node:path";
import { shellWords } from "@awf/core/internal";
import { type Script, say, shell, WHY_PI_CANNOT_RUN } from "@awf/scripted-model";
import { expect, test } from "vitest";
import { type HarnessName, harnessProject } from "../test-support/harnesses.ts";
import { jsonLines, workflowFile } from "../test-support/index.ts";
import { heard } from "../test-support/moves.ts";
import { START } from "../test-support/waiting-runs.ts";

const SESSIONS = { claude: ".claude/projects", codex: ".codex/sessions", pi: ".pi/agent/sessions" };

const script: Script = ({ prompt, step }) => {
  if (step > 0) return say("private-musing");
  if (prompt.includes("Yes, now")) return shell(`wfa result ${shellWords([heard(prompt)])}`);
  return shell("wfa send --await-reply lead 'Page the on-call?'");
};

/** A run that has parked on a question, after which the harness has deleted its sessions. */
async function parkedAndForgotten(harness: HarnessName) {
  const flow = workflowFile(`async run(wf) {
    const from = await wf.agents.open({ key: "a", runtime: "${harness}", instructions: "Be terse." });
    const to = await wf.participants.connect({ key: "lead" });
    await wf.messages.allow({ from, to, purpose: "Ask." });
    const { outcome } = await from.run({ prompt: "Read the alert." });
    return outcome.value ?? outcome;
  }`);
  const project = await harnessProject({ [harness]: script }, { "flow.ts": flow });
  const parked = await project.awf([...START, "--park", "--json"]);
  expect(jsonLines(parked.stdout), parked.stderr).toMatchObject([{ outcome: "parked" }]);
  rmSync(join(project.home, SESSIONS[harness]), { recursive: true });
  return {
    ...project,
    output: async () => JSON.parse(await project.read(".awf/runs/flow/r1/output.json")),
    lastRead: () => JSON.stringify(project.requests[harness].at(-1)?.body),
  };
}

test("claude goes on from awf's copy of a session that it has cleaned up", async () => {
  const project = await parkedAndForgotten("claude");
  await project.awf(["reply", "r1", "a", "Yes, now"]);

  await expect.poll(project.output).toMatchObject({ value: "Yes, now" });
  expect(project.prompts("claude")).toHaveLength(2);
  expect(project.requests.claude.at(-1)?.conversation).toContainEqual({
    kind: "text",
    text: "private-musing",
  });
});

test.for(["claude", "codex", "pi"] as const)(
  "with no copy of %s's session, the run is held until a retry starts a new one",
  async (harness, { skip }) => {
    skip(harness === "pi" && WHY_PI_CANNOT_RUN !== undefined, WHY_PI_CANNOT_RUN);
    const project = await parkedAndForgotten(harness);
    rmSync(join(project.dir, ".awf/runs/flow/r1/sessions"), { recursive: true, force: true });
    const held = { code: "session", next: expect.stringContaining("awf retry flow/r1") };
    const heldIn = async (attempt: number) => {
      await expect.poll(project.output).toMatchObject({ attempt, held });
      expect(project.prompts(harness)).toHaveLength(1);
    };

    await project.awf(["reply", "r1", "a", "Yes, now"]);
    await heldIn(2);
    // A changed file wakes the run, and a wake is not the operator's word.
    await project.write({ ".env": "TOUCHED=1" });
    await project.awf(["tick"]);
    await heldIn(3);

    const retried = await project.awf(["retry", "r1"]);
    expect(retried.stderr).toContain("a's session is gone");
    expect(await project.output()).toMatchObject({ value: expect.stringContaining("Yes, now") });
    expect(project.prompts(harness).at(-1)).toMatch(
      /Be terse\..*Page the on-call\?.*Read the alert\..*Yes, now/s,
    );
    expect(project.lastRead()).not.toMatch(/private-musing.*Be terse/);
  },
);

test("a fork of a lost session is held too, and is then told its original's conversation", async () => {
  const flow = workflowFile(`async run(wf) {
    const a = await wf.agents.open({ key: "a", runtime: "codex" });
    await a.run({ prompt: "Read the alert." });
    await wf.agents.human("Go on?", { ask: await wf.participants.connect({ key: "lead" }) });
    const copy = await a.fork({ key: "copy" });
    return (await copy.run({ prompt: "Sum it up." })).outcome.value;
  }`);
  const codex: Script = ({ step }) => (step ? say("ok") : shell("wfa result disk-is-full"));
  const project = await harnessProject({ codex }, { "flow.ts": flow });
  await project.awf([...START, "--park"]);
  rmSync(join(project.home, SESSIONS.codex), { recursive: true });
  const replied = await project.awf(["reply", "r1", "awf", "Yes"]);
  await expect
    .poll(() => project.read(".awf/runs/flow/r1/output.json").then(JSON.parse), {
      message: replied.stderr,
    })
    .toMatchObject({ held: { code: "session" } });

  expect(await project.awf(["retry", "r1"])).toMatchObject({ code: 0, stdout: "disk-is-full\n" });
  expect(project.prompts("codex")[1]).toMatch(/Read the alert\..*disk-is-full.*Sum it up\./s);
});
