import { detectCli, type Environment, type Harness, requireCli } from "@awf/harness";
import { hidingMcpSecrets } from "@awf/harness/internal";
import { confinement } from "./confinement.ts";
import { LOGIN } from "./failures.ts";
import { loggedIn, payer } from "./login.ts";
import { openInPane } from "./pane/open.ts";
import { openSession } from "./session.ts";

const CLI = { names: ["codex"], install: "npm install -g @openai/codex" };

/** OpenAI's codex, on the user's own login and settings. Headless, it is `codex app-server`. */
export const codex: Harness = {
  name: "codex",
  // Each model takes only some of these.
  efforts: ["none", "minimal", "low", "medium", "high", "xhigh", "max", "ultra", "persistent"],
  resumes: true,
  asksPermission: true,
  steers: true,
  switches: true,
  confinement,
  loadsSkills: true,
  loadsMcp: true,
  // codex stops waiting for a command after 10 s.
  commandPatienceMs: 8000,
  letsGoEarly: true,
  async detect(env) {
    const cli = await detectCli(CLI, env);
    if (!cli.found) return cli;
    return {
      ...cli,
      login: LOGIN,
      loggedIn: () => loggedIn(cli.path, env),
      payer: () => payer(cli.path, env),
    };
  },
  ...hidingMcpSecrets({
    open: async (options) => openSession(await executable(options.env), options),
    openInPane: async (options) => openInPane(await executable(options.env), options),
    fork: async (from, options) => openSession(await executable(options.env), options, from),
  }),
};

function executable(env: Environment): Promise<string> {
  return requireCli("codex", detectCli(CLI, env));
}
