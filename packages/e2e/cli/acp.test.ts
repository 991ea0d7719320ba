import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { callTool, type ModelRequest, say, shell } from "@awf/scripted-model";
import { expect, onTestFinished, test } from "vitest";
import { startVault, TOKEN } from "../../harness-acp/src/test-support/http-mcp-server.ts";
import {
  setUpOpencode,
  WHY_OPENCODE_CANNOT_RUN,
} from "../../harness-acp/src/test-support/opencode.ts";
import { jsonLines, scratchProject, workflowFile } from "../test-support/index.ts";

const CONFIG = readFileSync(
  new URL("../../harness-acp/src/test-support/awf.config.ts", import.meta.url),
  "utf8",
);

const FLOW = workflowFile(`
  async run(wf) {
    const headers = { Authorization: "Bearer " + process.env.VAULT_TOKEN };
    const mcp = { vault: { url: process.env.VAULT_URL, headers } };
    const clerk = await wf.agents.open({ key: "clerk", runtime: "opencode", mcp });
    const lead = await wf.participants.connect({ key: "lead" });
    await wf.messages.allow({ from: clerk, to: lead, purpose: "Ask." });
    const schema = z.object({ found: z.string() });
    const { outcome } = await clerk.run({ prompt: "Look in the vault.", schema });
    return outcome.answered ? outcome.value : wf.stop(outcome.reason);
  },`);

/** A project that has installed the built package, and nothing else. */
async function projectWith(config: string) {
  const project = await scratchProject({ "awf.config.ts": config, "flow.ts": FLOW });
  const scope = join(project.dir, "node_modules/@awf");
  mkdirSync(scope, { recursive: true });
  symlinkSync(
    fileURLToPath(new URL("../../harness-acp", import.meta.url)),
    join(scope, "harness-acp"),
  );
  return project;
}

test("an agent named in awf.config.ts asks, is resumed, and calls its MCP server", async ({
  skip,
}) => {
  skip(!!WHY_OPENCODE_CANNOT_RUN, WHY_OPENCODE_CANNOT_RUN);
  const project = await projectWith(CONFIG);
  const requests: ModelRequest[] = [];
  const agent = await setUpOpencode((request) => {
    requests.push(request);
    const { prompt, step, toolResults } = request;
    const steps = prompt.includes("Go ahead")
      ? [callTool("vault_open", {}), shell(`wfa result --found "${toolResults[0]}"`)]
      : [shell('wfa send --await-reply lead "May I?"')];
    return steps[step] ?? say("Done.");
  }, project.home);
  onTestFinished(agent.close);
  const env = { ...agent.env, VAULT_URL: await startVault(), VAULT_TOKEN: TOKEN };

  const run = project.start(["run", "flow.ts", "--id", "one", "--json"], { env });
  await run.printed("awf reply flow/one");
  const replied = await project.awf(["reply", "flow/one", "clerk", "Go ahead"], { env });
  expect(replied, replied.stderr).toMatchObject({ code: 0 });
  const { stdout, stderr } = await run.finished;

  expect(jsonLines(stdout), stderr).toMatchObject([{ value: { found: "The vault is open" } }]);
  expect(JSON.stringify(requests.at(-1)?.body)).toContain("Look in the vault.");
  const filesWith = async (text: string) =>
    (await project.shell(`grep -rlF ${text} .awf "$AWF_HOME"`)).stdout;
  expect(await filesWith("session/update")).toContain("transcripts");
  expect(await filesWith(TOKEN)).toBe("");
});

test("a wrong option is reported with its file", async () => {
  const project = await projectWith(CONFIG.replace('["acp"]', '"acp"'));
  const { code, stderr } = await project.awf(["run", "flow.ts"]);
  expect(code).toBe(2);
  expect(stderr).toContain("The `args` of acp() must be a list of strings.");
  expect(stderr).toContain("awf.config.ts");
});
