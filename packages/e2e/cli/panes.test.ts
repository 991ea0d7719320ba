import { spawnSync } from "node:child_process";
import { shellWords } from "@awf/core/internal";
import { WHY_NODE_HAS_NO_SANDBOX } from "@awf/runner/internal";
import { say, shell, WHY_PI_CANNOT_RUN } from "@awf/scripted-model";
import { expect, onTestFinished, test } from "vitest";
import { HARNESSES, harnessProject } from "../test-support/harnesses.ts";
import { jsonLines, SLOWLY, workflowFile } from "../test-support/index.ts";
import { heard, inTurns, pauseBefore } from "../test-support/moves.ts";
import { startInTmux } from "../test-support/tmux.ts";

const RUN = ["run", "flow.ts", "--id", "r1", "--json", "--placement", "tui"];

const asksLead = (runtime: string) =>
  workflowFile(`async run(wf) {
    const from = await wf.agents.open({ key: "worker", runtime: "${runtime}", ask: () => "Blue" });
    const to = await wf.participants.connect({ key: "lead" });
    await wf.messages.allow({ from, to, purpose: "Ask." });
    const schema = z.object({ said: z.string() });
    const { outcome } = await from.run({ prompt: "Paint the shed.", schema });
    return outcome.answered ? outcome.value : wf.stop(outcome.reason);
  }`);
const asking = inTurns(
  ["wfa ask 'Which colour?' > colour", "wfa send --await-reply lead 'Ship it?'"],
  [({ prompt }) => `wfa result --said ${shellWords([heard(prompt)])}`],
);

async function attachCommand(project, ...agent: string[]) {
  return jsonLines((await project.awf(["attach", "r1", ...agent, "--json"])).stdout)[0];
}

test.for([...HARNESSES, "pi"] as const)(
  "%s asks from its pane, which stays while it waits and goes with the run",
  async (harness, { skip }) => {
    skip(harness === "pi" && WHY_PI_CANNOT_RUN !== undefined, WHY_PI_CANNOT_RUN);
    const project = await harnessProject({ [harness]: asking }, { "flow.ts": asksLead(harness) });
    const run = project.start(RUN);
    await run.printed("awf reply flow/r1 worker");

    const [, printed] = /in a pane: (.*)/.exec(run.stderr);
    const watching = startInTmux(["bash", "-c", printed], project);
    await expect.poll(watching.screen).toContain("End of turn 1");
    expect(await attachCommand(project, "nobody")).toMatchObject({ code: "no-pane" });

    await project.awf(["reply", "r1", "worker", "Yes"]);
    const { stdout, stderr } = await run.finished;
    expect(jsonLines(stdout), stderr).toMatchObject([{ value: { said: "Yes" } }]);
    expect(await project.read("colour")).toContain("Blue");
    expect(project.harnessProcesses()).toEqual([]);
    await expect.poll(watching.screen).toContain("exited");
  },
);

test("after kill -9 no pane is left, and a continue goes on headless in the same session", async () => {
  const project = await harnessProject({ claude: asking }, { "flow.ts": asksLead("claude") });
  const run = project.start(RUN);
  await run.printed("awf reply flow/r1 worker");
  await expect
    .poll(async () => (await project.awf(["logs", "r1", "--json"])).stdout, SLOWLY)
    .toContain("turn-ended");
  run.kill("SIGKILL");
  await expect.poll(project.harnessProcesses).toEqual([]);

  await project.awf(["reply", "r1", "worker", "Yes"]);
  const { stdout, stderr } = await project.awf([...RUN.slice(0, -1), "headless", "--continue"]);
  expect(jsonLines(stdout), stderr).toMatchObject([{ value: { said: "Yes" } }]);
});

test.for(HARNESSES)("%s works in a pane inside its sandbox", async (harness, { skip }) => {
  skip(WHY_NODE_HAS_NO_SANDBOX !== undefined, WHY_NODE_HAS_NO_SANDBOX);
  const flow = workflowFile(`async run(wf) {
    const worker = await wf.agents.open({ key: "worker", runtime: "${harness}", sandbox: { write: ["."] } });
    const { outcome } = await worker.run({ prompt: "Go." });
    return outcome.value ?? outcome.reason;
  }`);
  const acts = 'wfa result "$(touch made && echo wrote) $(echo >> flow.ts || echo refused)"';
  const project = await harnessProject({ [harness]: inTurns([acts]) }, { "flow.ts": flow });
  const { stdout, stderr } = await project.awf(RUN);
  expect(jsonLines(stdout), stderr).toMatchObject([{ value: "wrote refused" }]);
  expect(project.harnessProcesses()).toEqual([]);
});

test.for([
  ["on-failure", "", false],
  ["on-failure", 'wf.stop("look");', true],
  ["always", "", true],
] as const)(
  "--keep-panes %s, ending with `%s`, keeps a closed agent's: %s",
  async ([when, end, kept]) => {
    const flow = workflowFile(`async run(wf) {
    const worker = await wf.agents.open({ key: "worker", runtime: "claude" });
    await worker.run({ prompt: "Go." });
    await worker.close();
    ${end}
  }`);
    const project = await harnessProject(
      { claude: inTurns(["wfa result ok"]) },
      { "flow.ts": flow },
    );
    await project.awf([...RUN, "--keep-panes", when]);

    const { command } = await attachCommand(project, "worker");
    if (command)
      onTestFinished(() => void spawnSync(command[0], [...command.slice(1, 3), "kill-server"]));
    expect([command !== undefined, project.harnessProcesses().length > 0]).toEqual([kept, kept]);
  },
);

test("without tmux, opening the agent says what to install", async () => {
  const project = await harnessProject({ claude: asking }, { "flow.ts": asksLead("claude") });
  const PATH = project.env.PATH?.replace(":/usr/bin:/bin", "");
  const { stdout } = await project.awf(RUN, { env: { PATH } });
  expect(jsonLines(stdout)).toMatchObject([{ reason: expect.stringContaining("install tmux") }]);
});

test("a kept-alive pane takes a person's turn, whose result does not answer awf's next", async () => {
  const flow = workflowFile(`events: { go: z.object({}) }, async run(wf) {
    const worker = await wf.agents.open({ key: "worker", runtime: "claude", keepAlive: true });
    await worker.run({ prompt: "First." });
    await wf.race("go", { go: wf.signal("go") });
    return [(await worker.run({ prompt: "Second." })).outcome.value, wf.attempt];
  }`);
  const persons = pauseBefore("wfa result persons");
  const script = async (request) => {
    if (request.step > 0) return say("That is all.");
    if (request.prompt.includes("Redo")) return shell(await persons.move(request));
    return shell(`wfa result ${/First|Second/.exec(request.prompt)}`);
  };
  const project = await harnessProject({ claude: script }, { "flow.ts": flow });
  const count = async (type) =>
    jsonLines((await project.awf(["logs", "r1", "--json"])).stdout).filter((e) => e.type === type)
      .length;
  const run = project.start(RUN);
  await expect.poll(() => count("operation-ended"), SLOWLY).toBe(1);

  const watching = startInTmux(["awf", "attach", "r1"], project);
  await expect.poll(watching.screen).toContain("That is all.");
  watching.type("Redo");
  await expect.poll(watching.screen).toContain("Redo");
  watching.press("Enter");
  await persons.reached;
  await project.awf(["emit", "r1", "go", "{}"]);
  await expect.poll(() => count("turn-started"), SLOWLY).toBe(2);
  persons.resume();

  const { stdout, stderr } = await run.finished;
  expect(jsonLines(stdout), stderr).toMatchObject([{ value: ["Second", 1] }]);
});
