import { shellWords } from "@awf/core/internal";
import { callTool, say, shell, WHY_PI_CANNOT_RUN } from "@awf/scripted-model";
import { beforeEach, expect, test } from "vitest";
import { coordinatedProject, finishWithAnswer, REF, RUN } from "../test-support/coordinated.ts";
import { harnessProject } from "../test-support/harnesses.ts";
import { jsonLines, workflowFile } from "../test-support/index.ts";
import { inTurns } from "../test-support/moves.ts";

beforeEach(({ skip }) => skip(WHY_PI_CANNOT_RUN !== undefined, WHY_PI_CANNOT_RUN));

test("pi asks a participant, waits with no process, and finishes in the same session", async () => {
  const project = await coordinatedProject(
    "pi",
    inTurns(
      ['echo "$PI_SESSION_ID" >&2; wfa send --await-reply lead "Page the on-call?"'],
      ['echo "$PI_SESSION_ID"', finishWithAnswer],
    ),
  );
  const run = project.start([...RUN, "--json"]);
  await run.printed(`awf reply ${REF} analyst`);
  await expect.poll(project.harnessProcesses).toEqual([]);

  expect(await project.tell("reply", ["Yes, now"])).toMatchObject({ exit: 0 });
  const { stdout, stderr } = await run.finished;
  expect(jsonLines(stdout), stderr).toMatchObject([{ value: { verdict: "Yes, now" } }]);
  expect(project.harnessProcesses()).toEqual([]);

  const results = project.requests.pi.at(-1)?.conversation.filter((m) => m.kind === "toolResult");
  const [before, after] = (results ?? []).map(({ text }) => text.split("\n")[0]);
  expect(before).toMatch(/^[\da-f-]{36}$/);
  expect(after).toBe(before);
});

test("pi's own question reaches the agent's `ask`", async () => {
  const flow = workflowFile(`
    async run(wf) {
      const painter = await wf.agents.open({
        key: "painter",
        runtime: "pi",
        ask: ({ options }) => "Neither " + options.join(" nor "),
      });
      const schema = z.object({ heard: z.string() });
      const { outcome } = await painter.run({ prompt: "Paint the shed.", schema });
      return outcome.answered ? outcome.value : wf.stop(outcome.reason);
    },`);
  const questions = [{ question: "Which colour?", options: ["red", "blue"] }];
  const project = await harnessProject(
    {
      pi: ({ step, toolResults: [heard = ""] }) =>
        [callTool("ask_user", { questions }), shell(`wfa result --heard ${shellWords([heard])}`)][
          step
        ] ?? say("Painted."),
    },
    { "flow.ts": flow },
  );

  const { stdout, stderr } = await project.awf(["run", "flow.ts", "--json"]);
  expect(jsonLines(stdout), stderr).toMatchObject([
    { value: { heard: "Which colour?\nNeither red nor blue" } },
  ]);
});
