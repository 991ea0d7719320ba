import { describeRun } from "@awf/client";
import { callTool, type ModelRequest, say } from "@awf/scripted-model";
import { expect, test } from "vitest";
import { HARNESSES, harnessProject } from "../test-support/harnesses.ts";
import { WORKS_AFTER_REPLY } from "../test-support/mcp.ts";

const CODEX_SETTINGS = [
  "required=true",
  'env_vars=["DEPLOY_KEY"]',
  'default_tools_approval_mode="approve"',
].map((setting) => `-c 'mcp_servers.awf.${setting}'`);

const SESSIONS = {
  claude: { command: "claude -p Go. --allowedTools mcp__awf", name: "claude-code" },
  codex: {
    command: `codex exec --skip-git-repo-check ${CODEX_SETTINGS.join(" ")} Go.`,
    name: "codex-mcp-client",
  },
};

test.each(HARNESSES)(
  "a session of the real %s answers a run, which outlives it",
  async (harness) => {
    const run = "flow/r1";
    const script = ({ step, toolResults }: ModelRequest) => {
      const to = /"id\\?":\\?"([^"\\]+)/.exec(toolResults[0] ?? "")?.[1];
      const moves = [
        callTool("mcp__awf__inbox", { open: true }),
        callTool("mcp__awf__report", {}),
        callTool("mcp__awf__emit", { run, event: "ci", data: { build: 7 } }),
        callTool("mcp__awf__reply", { run, agent: "owner", to, text: "Yes." }),
        callTool("mcp__awf__send", { run, agent: "nobody", text: "Hello." }),
      ];
      return moves[step] ?? say("Done.");
    };
    const project = await harnessProject({ [harness]: script }, { "flow.ts": WORKS_AFTER_REPLY });
    project.env.DEPLOY_KEY = "invented";
    await project.awf(["exec", "flow.ts", "--id", "r1"]);

    const { command, name } = SESSIONS[harness];
    const session = await project.shell(`${harness} mcp add awf -- awf mcp && ${command}`);

    expect(session, session.stderr).toMatchObject({ code: 0 });
    expect(project.requests[harness].at(-1)?.toolResults).toEqual([
      expect.stringContaining("Ship?"),
      expect.stringContaining("needsYou"),
      expect.stringContaining("accepted"),
      expect.stringContaining(run),
      expect.stringMatching(/unknown-agent.*advice/),
    ]);
    const described = () => describeRun({ cwd: project.dir, run });
    expect(await described()).toMatchObject({ outcome: "running" });
    await project.write({ go: "" });
    await expect
      .poll(described)
      .toMatchObject({ value: { text: "Yes.", author: name, key: "invented" } });
  },
);
