import { say, shell } from "@awf/scripted-model";
import { expect, test } from "vitest";
import { HARNESSES, harnessProject } from "../test-support/harnesses.ts";
import { workflowFile } from "../test-support/index.ts";
import { inTurns } from "../test-support/moves.ts";

test("after agent.compact(), claude's model has its instructions and commands again", async () => {
  const flow = workflowFile(`async run(wf) {
    const a = await wf.agents.open({ key: "a", runtime: "claude", instructions: "Speak of herons." });
    await a.run({ prompt: "Task one." });
    await a.run({ prompt: "Task two." });
    await a.compact();
    return (await a.run({ prompt: "Task three." })).outcome.value;
  }`);
  const project = await harnessProject(
    {
      claude: ({ prompt, step }) =>
        step === 0 && /Task \w+\./.test(prompt) ? shell("wfa result done") : say("A summary."),
    },
    { "flow.ts": flow },
  );

  const { stdout, stderr } = await project.awf(["run", "flow.ts", "--json"]);
  expect(JSON.parse(stdout).value, stderr).toBe("done");
  const requestOf = (task: string) =>
    project.requests.claude.find(({ prompt }) => prompt.includes(task));
  expect(requestOf("Task two.")?.prompt).not.toMatch(/herons|<your answer>/);
  const last = requestOf("Task three.");
  expect(JSON.stringify(last?.conversation)).not.toContain("Task one.");
  expect(last?.prompt).toMatch(/Speak of herons\..*Task three\..*wfa result <<'EOF'/s);
});

test.each(HARNESSES)(
  "on %s, a command copied from before a park works after it",
  async (harness) => {
    const flow = workflowFile(`async run(wf) {
    const a = await wf.agents.open({ key: "a", runtime: "${harness}" });
    const lead = await wf.participants.connect({ key: "lead" });
    await wf.messages.allow({ between: [a, lead], purpose: "Ask.", maxMessages: 3 });
    return (await a.run({ prompt: "Decide." })).outcome.value;
  }`);
    const copied = () => /^\/.*wfa result/m.exec(project.prompts(harness)[0] ?? "")?.[0];
    const project = await harnessProject(
      { [harness]: inTurns(["wfa send --await-reply lead 'Go?'"], [() => `${copied()} shipped`]) },
      { "flow.ts": flow },
    );
    const parked = await project.awf(["run", "flow.ts", "--id", "r1", "--park"]);
    expect(parked.stderr).toContain("flow/r1 parked");

    const sent = await project.awf(["send", "r1", "a", "And the docs?"]);
    expect(sent.stderr).toContain("a will read this, but cannot answer");
    expect((await project.awf(["reply", "r1", "a", "Yes."])).code).toBe(0);
    await expect
      .poll(async () => JSON.parse(await project.read(".awf/runs/flow/r1/output.json")))
      .toMatchObject({ value: "shipped" });
    expect(project.prompts(harness)[1]).not.toMatch(/You can message|<your answer>|From now on/);
  },
);
