import { fileURLToPath } from "node:url";
import { prepareCodexHome, say, shell, startScriptedModel } from "@awf/scripted-model";
import { expect, onTestFinished, test } from "vitest";
import { jsonLines, scratchProject, workflowFile } from "./test-support/index.ts";

const PINNED = fileURLToPath(new URL("../../../node_modules/.bin", import.meta.url));

/** `first` and `second` each ask `lead`, in that order. Both questions are open on return. */
async function twoQuestions() {
  const project = await scratchProject({
    "flow.ts": workflowFile(`async run(wf) {
      const lead = await wf.participants.connect({ key: "lead" });
      const { existsSync } = await import("node:fs");
      await wf.parallel(["first", "second"], async (key) => {
        const agent = await wf.agents.open({ key, runtime: "codex" });
        await wf.messages.allow({ from: agent, to: lead, purpose: "Ask." });
        while (key === "second" && !existsSync("go")) await new Promise((r) => setTimeout(r, 20));
        await agent.run({ prompt: "TASK" });
      });
    }`),
  });
  const model = await startScriptedModel(({ prompt, step }) => {
    if (step > 0) return say("Done.");
    return shell(
      prompt.includes("TASK") ? "wfa send --await-reply lead 'Which?'" : "wfa result ok",
    );
  });
  onTestFinished(() => model.close());
  const env = {
    ...(await prepareCodexHome(project.home, model)),
    PATH: `${project.env.PATH}:${PINNED}`,
  };
  const running = project.startInTerminal(["run", "flow.ts", "--id", "r1"], { env });
  await running.printed("reply to first › ");
  await project.write({ go: "" });
  const inbox = async (...flags: string[]) =>
    jsonLines((await project.awf(["inbox", "--json", ...flags])).stdout);
  await expect.poll(() => inbox("--open")).toHaveLength(2);
  const answers = async () =>
    (await inbox())
      .filter(({ kind }) => kind === "answered")
      .map(({ answer, via }) => [answer, via]);
  return { project, running, answers };
}

test("an empty line leaves a question open, and a pasted block answers the next", async () => {
  const { project, running, answers } = await twoQuestions();
  expect(running.stdout).toMatch(/● first asks:\r\n {16}Which\?/);
  running.type("\r");
  await running.printed("reply to second › ");
  expect(running.stdout).toContain("answer: awf reply flow/r1 first --to 1.1 '…'");
  running.type("one\rtwo\r");
  await expect.poll(answers).toEqual([["one\ntwo", "terminal"]]);

  expect((await project.awf(["inbox", "--open"])).stdout).toContain(
    "awf reply flow/r1 first --to 1.1",
  );
  expect((await project.awf(["reply", "r1", "first", "late"])).code).toBe(0);
  expect((await running.finished).code).toBe(0);
});

test("when another holder answers first it says so, and drops what was half typed", async () => {
  const { project, running, answers } = await twoQuestions();
  running.type("half");
  await running.printed("half");
  await project.awf(["reply", "r1", "first", "theirs"]);
  await running.printed("reply to second › ");
  expect(running.stdout).toContain("another holder answered 1.1 first");
  running.type("mine\r");
  expect((await running.finished).code).toBe(0);
  expect(await answers()).toEqual([
    ["theirs", "command"],
    ["mine", "terminal"],
  ]);
});
