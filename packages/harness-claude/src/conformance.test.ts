import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { describeConformance, type Fixture } from "@awf/harness/conformance";
import {
  callTool,
  httpError,
  prepareClaudeHome,
  shell,
  startScriptedModel,
  USAGE_PER_REPLY,
} from "@awf/scripted-model";
import { claude } from "./index.ts";
import { PINNED_PATH } from "./test-support/scratch-claude.ts";

const SCREEN_PROMPTS = `case $(cat) in
  *by-exit*) echo 'no [secrets]: please' >&2; exit 2;;
  *by-decision*) echo '{"decision":"block","reason":"not today"}';;
  *by-stopping*) echo '{"continue":false,"stopReason":"closed"}';;
esac`;
const hooks = { UserPromptSubmit: [{ hooks: [{ type: "command", command: SCREEN_PROMPTS }] }] };
const REFUSED = "A UserPromptSubmit hook in your claude settings refused the prompt:";
const TOO_LONG = httpError(400, {
  message: "prompt is too long: 1200000 tokens > 1000000 maximum",
});

const fixture: Fixture = {
  async setUp(script, home) {
    const model = await startScriptedModel(script);
    const env = await prepareClaudeHome(home, model, { trusted: [dirname(home)] });
    await mkdir(join(home, ".claude"));
    await writeFile(join(home, ".claude", "settings.json"), JSON.stringify({ hooks }));
    return { env: { ...env, PATH: PINNED_PATH, CLAUDE_CODE_MAX_RETRIES: "0" }, close: model.close };
  },
  usagePerReply: USAGE_PER_REPLY,
  compacts: true,
  compactsItself: { replies: [shell("true"), TOO_LONG] },
  refusesPrompts: {
    reasons: {
      "Refused by-exit": `${REFUSED} no [secrets]: please`,
      [`Refused by-decision${"\nand long".repeat(9)}`]: `${REFUSED} not today`,
      "Refused by-stopping": `${REFUSED} closed`,
    },
  },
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
    compact: { command: "/compact", shows: "Compacted" },
    trust: { files: {}, keys: ["Down", "Enter"] },
  },
};

describeConformance(claude, fixture);
describeConformance(claude, fixture, { placement: "tui" });
