import { hang } from "@awf/scripted-model";
import { expect, test } from "vitest";
import { finishWithAnswer } from "../test-support/coordinated.ts";
import { cursorProject } from "../test-support/cursor-project.ts";
import { workflowFile } from "../test-support/index.ts";
import { inTurns } from "../test-support/moves.ts";

const RUN = ["run", "flow.ts", "--id", "r1", "--json"];

/** One task for `analyst`, who is opened with `settings` and has a route to the person `lead`. */
const flow = (settings = "") =>
  workflowFile(`
    async run(wf) {
      const lead = await wf.participants.connect({ key: "lead" });
      const analyst = await wf.agents.open({ key: "analyst", runtime: "cursor", ${settings} });
      await wf.messages.allow({ between: [analyst, lead], purpose: "Report and ask." });
      const schema = z.object({ verdict: z.string() });
      const { outcome } = await analyst.run({ prompt: "Triage the alert.", schema });
      return outcome;
    },`);

test("an awaited reply resumes the same chat, which had no process meanwhile", async () => {
  const project = await cursorProject(
    inTurns(["wfa send --await-reply lead 'Who takes it?'"], [finishWithAnswer]),
    { "flow.ts": flow() },
  );
  const run = project.start(RUN);
  await run.printed("--to 1.1");
  await expect.poll(() => project.requests).toHaveLength(2);
  await expect.poll(project.harnessProcesses).toEqual([]);
  expect(await project.awf(["reply", "flow/r1", "analyst", "Storage"])).toMatchObject({ code: 0 });

  const { stdout, stderr } = await run.finished;
  expect(JSON.parse(stdout).value, stderr).toMatchObject({ value: { verdict: "Storage" } });
  expect(project.requests.at(-1)?.conversation[0]?.text).toContain("Triage the alert.");
});

test("wfa ask gets the workflow's answer", async () => {
  const project = await cursorProject(
    inTurns([
      "wfa ask 'Which colour?' --option red --option blue",
      ({ toolResults }) => `wfa result --verdict ${/\w+ish/.exec(toolResults.join())?.[0]}`,
    ]),
    { "flow.ts": flow('ask: ({ options }) => options[0] + "dish"') },
  );
  const { stdout, stderr } = await project.awf(RUN);
  expect(JSON.parse(stdout).value, stderr).toMatchObject({ value: { verdict: "reddish" } });
});

test("the watchdog ends a turn that shows no sign of life", async () => {
  const project = await cursorProject(hang, {
    "flow.ts": flow("retry: false"),
    "awf.config.ts": `
      import { defineConfig } from "@awf/workflow";
      export default defineConfig({ stallTimeout: "1s" });`,
  });
  const { stdout, stderr } = await project.awf(RUN);
  expect(JSON.parse(stdout).value, stderr).toMatchObject({
    answered: false,
    reason: expect.stringContaining("no sign of life for 1s"),
  });
  expect(project.harnessProcesses()).toEqual([]);
});
