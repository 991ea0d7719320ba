import { dirname } from "node:path";
import { describeConformance, type Fixture } from "@awf/harness/conformance";
import {
  callTool,
  prepareClaudeHome,
  startScriptedModel,
  USAGE_PER_REPLY,
} from "@awf/scripted-model";
import { claude } from "./index.ts";
import { PINNED_PATH } from "./test-support/scratch-claude.ts";

const fixture: Fixture = {
  async setUp(script, home) {
    const model = await startScriptedModel(script);
    const env = await prepareClaudeHome(home, model, { trusted: [dirname(home)] });
    return { env: { ...env, PATH: PINNED_PATH, CLAUDE_CODE_MAX_RETRIES: "0" }, close: model.close };
  },
  usagePerReply: USAGE_PER_REPLY,
  compacts: true,
  takesImages: true,
  elicits: true,
  callMcp: (server, tool, input) => callTool(`mcp__${server}__${tool}`, input),
  otherModel: "sonnet",
  ask({ text, options = [] }) {
    const choices = options.map((label) => ({ label, description: label }));
    return callTool("AskUserQuestion", {
      questions: [{ question: text, header: "Choice", multiSelect: false, options: choices }],
    });
  },
  pane: {
    settings: [".claude/settings.json"],
    writeOutside: (file_path) => callTool("Write", { file_path, content: "written" }),
    menu: { command: "/model", shows: "Select model" },
    trust: { files: {}, keys: ["Down", "Enter"] },
  },
};

describeConformance(claude, fixture);
describeConformance(claude, fixture, { placement: "tui" });
