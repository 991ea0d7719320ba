import {
  describeConformance,
  type Fixture,
  type Script,
  type Setup,
} from "@awf/harness/conformance";
import {
  callTool,
  prepareCodexHome,
  say,
  shell,
  startScriptedModel,
  USAGE_PER_REPLY,
} from "@awf/scripted-model";
import { codex } from "./index.ts";
import { PINNED_PATH } from "./test-support/real-codex.ts";
import { hook, trustHooks } from "./test-support/user-hooks.ts";

/** It refuses nothing unless the user's `SessionStart` hook has run beside awf's own. */
const SCREEN_PROMPTS = `[ -e began ] || exit 0
case $(cat) in
  *exit-two*) echo "Name a ticket." >&2; exit 2;;
  *by-decision*) echo '{"decision":"block","reason":"No secrets, please."}';;
  *by-stopping*) echo '{"continue":false,"stopReason":"Not on Fridays."}';;
  *) echo '{"systemMessage":"Looks fine."}';;
esac`;

async function setUp(script: Script, home: string, ...settings: string[]): Promise<Setup> {
  const model = await startScriptedModel(script);
  // As in any home where its terminal interface has been started before.
  const config = ["tui.screen_reader_detection_done = true", ...settings].join("\n");
  const env = await prepareCodexHome(home, model, { retries: 0, config });
  return { env: { ...env, PATH: PINNED_PATH }, close: model.close };
}

const fixture: Fixture = {
  setUp,
  usagePerReply: USAGE_PER_REPLY,
  compacts: true,
  compactsItself: {
    // The second request is over the limit, once the command's output is counted.
    replies: [shell("seq 4000"), say("A summary")],
    setUp: (script, home) => setUp(script, home, "model_auto_compact_token_limit = 2000"),
  },
  refusesPrompts: {
    reasons: {
      "exit-two": "refuse the prompt: Name a ticket.",
      "by-decision": "refuse the prompt: No secrets, please.",
      "by-stopping": "refuse the prompt: Not on Fridays.",
    },
    async setUp(script, home) {
      const hooks = [hook("UserPromptSubmit", SCREEN_PROMPTS), hook("SessionStart", "touch began")];
      const setup = await setUp(script, home, ...hooks);
      await trustHooks({ home, env: setup.env });
      return setup;
    },
  },
  takesImages: true,
  callMcp: (server, tool, input) => callTool(`mcp__${server}__${tool}`, input),
  elicits: true,
  otherModel: "gpt-5.5",
  ask: ({ text, options }) =>
    callTool("request_user_input_async", { questions: [{ title: text, options }] }),
  pane: {
    settings: [".codex/config.toml", ".codex/hooks.json"],
    writeOutside: (path) =>
      callTool("exec_command", {
        cmd: `touch ${path}`,
        sandbox_permissions: "require_escalated",
        justification: "It is outside.",
      }),
    writeFromSandbox: (path) => shell(`touch ${path}`),
    menu: { command: "/model", shows: "Select Model" },
    trust: { files: { ".codex/config.toml": 'model_verbosity = "low"' }, keys: ["Enter"] },
  },
};

describeConformance(codex, fixture);
describeConformance(codex, fixture, { placement: "tui" });
