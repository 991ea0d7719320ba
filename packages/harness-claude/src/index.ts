import { detectCli, type Environment, type Harness, requireCli } from "@awf/harness";
import { hidingMcpSecrets } from "@awf/harness/internal";
import { confinement } from "./confinement.ts";
import { forkSession } from "./fork.ts";
import { loggedIn, payer } from "./login.ts";
import { openInPane } from "./pane/open.ts";
import { LOGIN } from "./protocol/failures.ts";
import { openSession } from "./session.ts";

const CLI = { names: ["claude"], install: "npm install -g @anthropic-ai/claude-code" };

/** Claude Code, on the user's own login and settings. */
export const claude: Harness = {
  name: "claude",
  efforts: ["low", "medium", "high", "xhigh", "max"],
  resumes: true,
  asksPermission: true,
  steers: true,
  switches: true,
  confinement,
  loadsSkills: true,
  loadsMcp: true,
  // Its shell tool waits two minutes by default.
  commandPatienceMs: 100_000,
  async detect(env) {
    const cli = await detectCli(CLI, env);
    if (!cli.found) return cli;
    return {
      ...cli,
      login: LOGIN,
      loggedIn: () => loggedIn(cli.path, env),
      payer: () => payer(env),
    };
  },
  ...hidingMcpSecrets({
    open: async (options) => openSession(await executable(options.env), options),
    openInPane: async (options) => openInPane(await executable(options.env), options),
    fork: async (from, options) => forkSession(await executable(options.env), from, options),
  }),
};

function executable(env: Environment): Promise<string> {
  return requireCli("claude", detectCli(CLI, env));
}
