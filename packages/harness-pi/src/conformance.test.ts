import { describeConformance, type Fixture } from "@awf/harness/conformance";
import { callTool, USAGE_PER_REPLY } from "@awf/scripted-model";
import { pi } from "./index.ts";
import { setUpPi, skipWherePiCannotRun } from "./test-support/real-pi.ts";

skipWherePiCannotRun();

const fixture: Fixture = {
  // pi's terminal interface notes in the settings which release's news it has shown.
  setUp: (script, home) => setUpPi(script, home, { settings: { lastChangelogVersion: "999.0.0" } }),
  usagePerReply: USAGE_PER_REPLY,
  compacts: true,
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
