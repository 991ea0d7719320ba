import { describeConformance } from "@awf/harness/conformance";
import { callTool, USAGE_PER_REPLY } from "@awf/scripted-model";
import { pi } from "./index.ts";
import { setUpPi, skipWherePiCannotRun } from "./test-support/real-pi.ts";

skipWherePiCannotRun();

describeConformance(pi, {
  setUp: setUpPi,
  usagePerReply: USAGE_PER_REPLY,
  compacts: true,
  otherModel: "second",
  ask: ({ text, options }) => callTool("ask_user", { questions: [{ question: text, options }] }),
});
