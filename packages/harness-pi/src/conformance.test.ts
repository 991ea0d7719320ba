import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { describeConformance, type Fixture } from "@awf/harness/conformance";
import { callTool, httpError, shell, USAGE_PER_REPLY } from "@awf/scripted-model";
import { pi } from "./index.ts";
import { setUpPi, skipWherePiCannotRun } from "./test-support/real-pi.ts";

skipWherePiCannotRun();

const SCREEN_PROMPTS = `export default (pi) => pi.on("input", ({ text }, { ui }) => {
  if (!text.includes("password")) return;
  ui.notify("No passwords in prompts", "error");
  return { action: "handled" };
});`;
const OVERFLOW = httpError(400, { message: "prompt is too long: 213462 tokens > 200000 maximum" });
/** pi compacts only what is older than its latest 20,000 tokens, and cuts an output at about half of that. */
const LONG_OUTPUT = shell("printf 'word %.0s' $(seq 9000)");

const fixture: Fixture = {
  async setUp(script, home) {
    const extensions = join(home, ".pi", "agent", "extensions");
    await mkdir(extensions, { recursive: true });
    await writeFile(join(extensions, "screen.js"), SCREEN_PROMPTS);
    return setUpPi(script, home);
  },
  usagePerReply: USAGE_PER_REPLY,
  compacts: true,
  compactsItself: { replies: [LONG_OUTPUT, LONG_OUTPUT, LONG_OUTPUT, OVERFLOW] },
  refusesPrompts: { reasons: { "The password is x": "No passwords in prompts" } },
  takesImages: true,
  callMcp: (server, tool, input) => callTool(`mcp__${server}__${tool}`, input),
  otherModel: "second",
  ask: ({ text, options }) => callTool("ask_user", { questions: [{ question: text, options }] }),
  pane: {
    settings: [".pi/agent/settings.json"],
    writeOutside: (path) => callTool("write", { path, content: "written" }),
    menu: { command: "/model", shows: "unpriced" },
    trust: { files: { ".pi/settings.json": "{}" }, keys: ["Enter"] },
  },
};

describeConformance(pi, fixture);
describeConformance(pi, fixture, { placement: "tui" });
