import { describeConformance } from "@awf/harness/conformance";
import {
  callTool,
  prepareCodexHome,
  startScriptedModel,
  USAGE_PER_REPLY,
} from "@awf/scripted-model";
import { codex } from "./index.ts";
import { PINNED_PATH } from "./test-support/real-codex.ts";

describeConformance(codex, {
  async setUp(script, home) {
    const model = await startScriptedModel(script);
    const env = await prepareCodexHome(home, model, { retries: 0 });
    return { env: { ...env, PATH: PINNED_PATH }, close: model.close };
  },
  usagePerReply: USAGE_PER_REPLY,
  compacts: true,
  otherModel: "gpt-5.5",
  ask: ({ text, options }) =>
    callTool("request_user_input_async", { questions: [{ title: text, options }] }),
});
