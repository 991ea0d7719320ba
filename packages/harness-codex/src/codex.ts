import { detectCli, type Harness, HarnessError } from "@awf/harness";
import { openSession } from "./session.ts";

const CLI = { names: ["codex"], install: "npm install -g @openai/codex" };

/** OpenAI's codex, driven through `codex app-server` on the user's own login and settings. */
export const codex: Harness = {
  name: "codex",
  // Each model takes only some of these.
  efforts: ["none", "minimal", "low", "medium", "high", "xhigh", "max", "ultra", "persistent"],
  resumes: true,
  asksPermission: true,
  steers: true,
  // It lets go of a command after 10 s.
  commandPatienceMs: 8000,
  detect: (env) => detectCli(CLI, env),
  async open(options) {
    const cli = await detectCli(CLI, options.env);
    if (cli.found) return openSession(cli.path, options);
    const reason = `codex is not on PATH. Install it with: ${cli.install}`;
    throw new HarnessError({ reason, retryable: false });
  },
};
