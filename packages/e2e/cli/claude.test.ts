import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { WHY_NODE_HAS_NO_SANDBOX } from "@awf/runner/internal";
import { callTool, say, shell } from "@awf/scripted-model";
import { expect, test } from "vitest";
import { harnessProject } from "../test-support/harnesses.ts";
import { jsonLines, workflowFile } from "../test-support/index.ts";

const FLOW = workflowFile(`async run(wf) {
  const worker = await wf.agents.open({ key: "worker", runtime: "claude" });
  const lead = await wf.participants.connect({ key: "lead" });
  await wf.messages.allow({ from: worker, to: lead, purpose: "Ask." });
  const { outcome } = await worker.run({ prompt: "The word is marzipan." });
  return outcome.value ?? outcome.reason;
}`);

test("claude asks after a slow command, and goes on when its session has been deleted", async () => {
  const replies = [
    callTool("Bash", { command: "sleep 1", run_in_background: true }),
    say("I will be woken."),
    shell("wfa send --await-reply lead 'Ship it?'"),
    say("Asked."),
    shell("wfa result shipped"),
  ];
  const project = await harnessProject(
    { claude: () => replies.shift() ?? say("Done.") },
    { "flow.ts": FLOW, "box.json": "{}" },
  );
  const sandbox = WHY_NODE_HAS_NO_SANDBOX === undefined ? ["--sandbox", "box.json"] : [];
  const parked = await project.awf([
    "run",
    "flow.ts",
    "--id",
    "r1",
    "--json",
    "--park",
    ...sandbox,
  ]);
  expect(jsonLines(parked.stdout), parked.stderr).toMatchObject([{ outcome: "parked" }]);
  const woken = project.requests.claude[2].conversation;
  expect(woken.findLast(({ text }) => text.includes("<task-notification>"))).toBeDefined();

  const sessions = readdirSync(project.home, { recursive: true, encoding: "utf8" }).filter((path) =>
    /\.claude\/projects\/[^/]+\/[^/]+\.jsonl$/.test(path),
  );
  expect(sessions).toHaveLength(1);
  rmSync(join(project.home, sessions[0]));

  await project.awf(["reply", "flow/r1", "worker", "Yes"]);
  const output = async () => JSON.parse(await project.read(".awf/runs/flow/r1/output.json"));
  await expect.poll(output).toMatchObject({ attempt: 2, outcome: "completed", value: "shipped" });
  expect(JSON.stringify(project.requests.claude.at(-1)?.body)).toContain("I will be woken.");
});
