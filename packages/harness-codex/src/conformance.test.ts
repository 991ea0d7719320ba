import { describeConformance, type Fixture } from "@awf/harness/conformance";
import {
  callTool,
  prepareCodexHome,
  shell,
  startScriptedModel,
  USAGE_PER_REPLY,
} from "@awf/scripted-model";
import { codex } from "./index.ts";
import { PINNED_PATH } from "./test-support/real-codex.ts";

const fixture: Fixture = {
  async setUp(script, home) {
    const model = await startScriptedModel(script);
    // As in any home where its terminal interface has been started before.
    const config = "tui.screen_reader_detection_done = true";
    const env = await prepareCodexHome(home, model, { retries: 0, config });
    return { env: { ...env, PATH: PINNED_PATH }, close: model.close };
  },
  usagePerReply: USAGE_PER_REPLY,
  compacts: true,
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
