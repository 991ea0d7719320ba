import { describeConformance } from "@awf/harness/conformance";
import { callTool, USAGE_PER_REPLY } from "@awf/scripted-model";
import { beforeEach, describe } from "vitest";
import { codexAcp, opencode } from "./test-support/agents.ts";
import { setUpCodexAcp, WHY_CODEX_ACP_CANNOT_RUN } from "./test-support/codex-acp.ts";
import { setUpOpencode, WHY_OPENCODE_CANNOT_RUN } from "./test-support/opencode.ts";

describe("the real opencode", () => {
  beforeEach(({ skip }) => skip(!!WHY_OPENCODE_CANNOT_RUN, WHY_OPENCODE_CANNOT_RUN));
  describeConformance(opencode, {
    setUp: setUpOpencode,
    otherModel: "scripted/unpriced",
    takesImages: true,
    callMcp: (server, tool, input) => callTool(`${server}_${tool}`, input),
  });
});

describe("the real codex-acp", () => {
  beforeEach(({ skip }) => skip(!!WHY_CODEX_ACP_CANNOT_RUN, WHY_CODEX_ACP_CANNOT_RUN));
  describeConformance(codexAcp, {
    setUp: setUpCodexAcp,
    usagePerReply: USAGE_PER_REPLY,
    otherModel: "gpt-5.5",
    takesImages: true,
    callMcp: (server, tool, input) => callTool(`mcp__${server}__${tool}`, input),
    elicits: true,
    ask: ({ text, options }) =>
      callTool("request_user_input_async", { questions: [{ title: text, options }] }),
  });
});
