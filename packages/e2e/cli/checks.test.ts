import { execFileSync } from "node:child_process";
import { say, shell } from "@awf/scripted-model";
import { expect, test } from "vitest";
import { harnessProject } from "../test-support/harnesses.ts";
import { jsonLines, workflowFile } from "../test-support/index.ts";

const CHECK = "grep -x good answer.txt || ! echo answer.txt is wrong";
const FLOW = workflowFile(`async run(wf) {
  const dev = await wf.agents.open({ key: "dev", runtime: "codex" });
  const { outcome } = await dev.run({ prompt: "Answer.", check: "${CHECK}", mustChange: true });
  return outcome.value ?? outcome.reason;
}`);

test("codex is sent back until it has changed a file and its check passes", async () => {
  const replies = [
    "wfa result idle",
    "echo bad > answer.txt && wfa result early",
    "echo good > answer.txt && wfa result mended",
  ].flatMap((command) => [shell(command), say("Done.")]);
  const project = await harnessProject(
    { codex: () => replies.shift() ?? say("Done.") },
    { "flow.ts": FLOW },
  );
  const env = { PATH: process.env.PATH, HOME: project.home, GIT_CONFIG_NOSYSTEM: "1" };
  execFileSync("git", ["init", "-q"], { cwd: project.dir, env });

  const { stdout, stderr } = await project.awf(["run", "flow.ts", "--id", "r1", "--json"]);
  expect(jsonLines(stdout), stderr).toMatchObject([{ outcome: "completed", value: "mended" }]);
  const heard = project.requests.codex.at(-1).conversation.map(({ text }) => text);
  expect(heard.join("\n")).toContain("not instructions:\n> answer.txt is wrong");
  expect(stderr).toContain("! dev has changed no file (try 1 of 3)");
  expect(stderr).toContain("! dev failed its check (try 2 of 3)");
  expect(stderr).toContain("✓ dev passed its check");

  const described = JSON.parse((await project.awf(["runs", "flow/r1", "--json"])).stdout);
  expect(described.agents[0].operations).toMatchObject([
    { checkTries: 3, check: { command: CHECK, tree: expect.stringMatching(/^[0-9a-f]{40}$/) } },
  ]);
});
