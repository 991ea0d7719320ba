import { detectCli, type Harness, HarnessError } from "@awf/harness";
import { openSession } from "./session.ts";

const CLI = { names: ["claude"], install: "npm install -g @anthropic-ai/claude-code" };

/** Claude Code, headless, on the user's own login and settings. */
export const claude: Harness = {
  name: "claude",
  efforts: ["low", "medium", "high", "xhigh", "max"],
  resumes: true,
  asksPermission: true,
  steers: true,
  // Its shell tool waits two minutes by default.
  commandPatienceMs: 100_000,
  detect: (env) => detectCli(CLI, env),

  async open(options) {
    const detection = await detectCli(CLI, options.env);
    if (detection.found) return openSession(detection.path, options);
    throw new HarnessError({
      reason: `claude is not on the PATH. Install it with \`${CLI.install}\`.`,
      retryable: false,
    });
  },
};
