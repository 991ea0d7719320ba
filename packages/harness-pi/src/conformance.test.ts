import { describeConformance, type Fixture } from "@awf/harness/conformance";
import { callTool, USAGE_PER_REPLY } from "@awf/scripted-model";
import { pi } from "./index.ts";
import { setUpPi, skipWherePiCannotRun } from "./test-support/real-pi.ts";

skipWherePiCannotRun();

const fixture: Fixture = {
  setUp: setUpPi,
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
