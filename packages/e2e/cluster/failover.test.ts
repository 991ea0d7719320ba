import { expect, onTestFinished, test } from "vitest";
import { hang, type Script, say, shell } from "../../scripted-model/src/index.ts";
import { harnessProject } from "../test-support/harnesses.ts";
import { workflowFile } from "../test-support/index.ts";
import { START } from "../test-support/waiting-runs.ts";
import { team } from "./machines.ts";

const REF = "flow/r1";
const REMOTE = [...START, "--remote"];
const QUICK = { lease: "3s" };

const TWO_TASKS = {
  "flow.ts": workflowFile(`async run(wf) {
    const agent = await wf.agents.open({ key: "a", runtime: "codex", instructions: "Be brief." });
    const plan = await agent.run({ prompt: "Make a plan." });
    const built = await agent.run({ prompt: "Build it." });
    return [plan.outcome.value, built.outcome.value];
  }`),
};

/** Plans, never answers the order to build, and builds when it is told to pick that up. */
const model: Script = ({ prompt, step }) => {
  if (step > 0) return say("Done.");
  if (prompt.includes("interrupted")) return shell("echo built | wfa result");
  return prompt.includes("Build it.") ? hang() : shell("echo blueprint | wfa result");
};

test("after kill -9 of a worker in mid-turn, the other finishes in a new session, and repeats no answered turn", async () => {
  const { machine, workersOf, endings } = await team(TWO_TASKS, QUICK);
  const homes = [await harnessProject({ codex: model }), await harnessProject({ codex: model })];
  const [one, two] = [await machine("one", homes[0]), await machine("two", homes[1])];
  const run = (await machine("desk")).start([...REMOTE, "--json"]);
  const first = await one.worker();
  await expect.poll(() => homes[0].prompts("codex")).toHaveLength(2);
  await two.worker();
  first.kill("SIGKILL");

  const { code, stdout, stderr } = await run.finished;
  expect(code, stderr).toBe(0);
  expect(JSON.parse(stdout).value).toEqual(["blueprint", "built"]);
  expect(await workersOf(REF)).toEqual(["one", "two"]);
  expect(await endings(REF)).toEqual(["interrupted", "completed"]);
  expect(stderr).toContain("a's session stayed on one, so a new one is given its task");
  expect(homes[1].prompts("codex")).toEqual([
    expect.stringMatching(/Be brief\..*> Make a plan\..*> blueprint.*still this:\nBuild it\./s),
  ]);
  await expect.poll(homes[0].harnessProcesses).toEqual([]);
});

test("a worker that is stopped hands its run back, and on a shared volume the session resumes", async () => {
  const { machine, workersOf, entries } = await team(TWO_TASKS, QUICK);
  const volume = await harnessProject({ codex: model });
  const shared = await machine("shared", volume);
  const run = shared.start(REMOTE);
  const first = await shared.worker("one");
  await expect.poll(() => volume.prompts("codex")).toHaveLength(2);
  first.kill("SIGINT");
  await shared.worker("two");

  expect((await first.finished).code).toBe(0);
  expect((await run.finished).code).toBe(0);
  expect(await workersOf(REF)).toEqual(["one", "two"]);
  expect(await entries(REF, "submitted")).toHaveLength(2);
  expect(await entries(REF, "session-lost")).toEqual([]);
  const { conversation } = volume.requests.codex.at(-1);
  expect(conversation.find(({ kind }) => kind === "prompt").text).toContain("Make a plan.");
});

test("a paused worker that comes back is fenced out", async () => {
  const flow = `import { existsSync } from "node:fs";
    import { hostname } from "node:os";
    ${workflowFile(`run: (wf) => wf.step("work", async () => {
      wf.log("working on " + hostname());
      while (!existsSync("go")) await new Promise((resolve) => setTimeout(resolve, 20));
      wf.log("finished on " + hostname());
      return hostname();
    })`)}`;
  const { machine, entries, endings } = await team({ "flow.ts": flow }, QUICK);
  const [one, two] = [await machine("one"), await machine("two")];
  const run = (await machine("desk")).start(REMOTE);
  const first = await one.worker();
  await run.printed("working on one");
  const [{ process: attempt }] = await entries(REF, "attempt-started");
  const signalBoth = (signal: NodeJS.Signals) => {
    for (const pid of [first.child.pid, attempt.pid]) process.kill(pid, signal);
  };
  let paused = true;
  signalBoth("SIGSTOP");
  onTestFinished(() => void (paused && signalBoth("SIGKILL")));
  await two.worker();
  await run.printed("working on two");

  // Its work is ready to be recorded the moment that it wakes, while the new attempt's is not.
  await one.write({ go: "" });
  signalBoth("SIGCONT");
  paused = false;
  await first.printed("flow/r1 has gone on elsewhere");
  await two.write({ go: "" });

  expect(await run.finished).toMatchObject({ code: 0, stdout: "two\n" });
  expect(await entries(REF, "step-ended")).toMatchObject([{ value: "two" }]);
  expect((await entries(REF, "log")).map(({ message }) => message)).not.toContain(
    "finished on one",
  );
  expect(await endings(REF)).toEqual(["interrupted", "completed"]);
});
