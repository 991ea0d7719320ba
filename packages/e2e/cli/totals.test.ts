import type { RunDescription } from "@awf/client";
import { addUsage, NO_USAGE, type Usage } from "@awf/core";
import { say, shell } from "@awf/scripted-model";
import { expect, test } from "vitest";
import { browserPages } from "../test-support/browser.ts";
import { harnessProject } from "../test-support/harnesses.ts";
import { workflowFile } from "../test-support/index.ts";
import { inTurns } from "../test-support/moves.ts";
import { served } from "../test-support/served.ts";

const newPage = browserPages();
const NEXT_MORNING = "const now = Date.now; Date.now = () => now() + 8 * 3_600_000;";
const FLOW = workflowFile(`async run(wf) {
  const writer = await wf.agents.open({ key: "writer", runtime: "claude" });
  const reviewer = await wf.agents.open({ key: "reviewer", runtime: "codex" });
  await wf.stage("write", () => wf.parallel(["chapter"], async () => {
    await writer.run({ prompt: "Draft it." });
    await writer.compact();
    await reviewer.run({ prompt: "Review it." });
    await writer.run({ prompt: "Polish it." });
  }));
}`);

test("after a codex turn, a compaction and kill -9, totals show what is known, and rows add up", async () => {
  let [isStuck, isKilled] = [false, false];
  const project = await harnessProject(
    {
      codex: inTurns(["wfa result Fine."]),
      claude: ({ prompt, step }) => {
        if (!isKilled && prompt.includes("Polish it.")) {
          isStuck = true;
          return new Promise<never>(() => {});
        }
        return step === 0 && prompt.includes("wfa") ? shell("wfa result Done.") : say("Over.");
      },
    },
    { "flow.ts": FLOW, "morning.cjs": NEXT_MORNING },
  );
  const run = project.start(["run", "flow.ts", "--id", "r1"]);
  await expect.poll(() => isStuck, { timeout: 200_000 }).toBe(true);
  run.kill("SIGKILL");
  await run.finished;
  isKilled = true;

  const env = { NODE_OPTIONS: `--require ${project.dir}/morning.cjs` };
  const { stdout: text } = await project.awf(["runs", "r1"], { env });
  const { usage, agents, items }: RunDescription = JSON.parse(
    (await project.awf(["runs", "r1", "--json"])).stdout,
  );
  const [writer] = agents;
  const known = writer?.usage.costUsd;
  expect(writer?.compactions).toMatchObject([{ costUsd: expect.any(Number) }]);
  expect(usage).toMatchObject({ knownCostUsd: known, unreportedTurns: 1 });
  expect(usage).not.toHaveProperty("costUsd");
  for (const rows of [agents, items])
    expect(rows.map((row) => row.usage).reduce<Usage>(addUsage, NO_USAGE)).toEqual(usage);

  const [, cost] = /^ {2}writer .* ≥ \d+ tokens, (≥ \$0\.\d+)$/m.exec(text) ?? [];
  const total = `≥ ${usage.inputTokens + usage.outputTokens} tokens, ${cost}`;
  expect(text).toContain(`Usage:\n  ${total}`);
  expect(text).toMatch(/^ {2}reviewer .* \d+ tokens, cost unknown$/m);
  expect(text).toMatch(/^ {2}1 +interrupted .*:\d\d +\d+[ms]/m);
  expect(text).toMatch(/^ {2}write +unfinished +\d+[ms]/m);

  const page = await newPage();
  await page.goto((await served(project)).link);
  await page.getByRole("link", { name: "Runs", exact: true }).click();
  const row = page.locator("a.run-row");
  expect(await row.locator(".wide.figure").textContent()).toMatch(/^\d+[ms]/);
  await row.click();
  const figure = (name: string) => page.locator(`dt:text-is("${name}") + dd`).textContent();
  expect(await figure("Took")).toMatch(/^\d+[ms]/);
  expect(await figure("Cost")).toBe(cost);
  await page.getByRole("button", { name: "writer's turn" }).last().focus();
  await expect
    .poll(() => page.locator(".detail").textContent())
    .toMatch(/· \d+[ms][^·]* · interrupted/);

  const spent = await project.awf([
    "run",
    "flow.ts",
    "--id",
    "r1",
    "--continue",
    "--budget",
    `${known}usd`,
  ]);
  expect(spent.stderr).toContain(`its budget of $${known} is spent\n  usage: ${total}`);
});
