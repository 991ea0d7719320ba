import { describeConformance, type Fixture } from "@awf/harness/conformance";
import { startScriptedModel, USAGE_PER_REPLY } from "@awf/scripted-model";
import { cursor } from "./index.ts";
import { installStandIn } from "./test-support/install-stand-in.ts";

const fixture: Fixture = {
  async setUp(script, home) {
    const model = await startScriptedModel(script);
    return { env: await installStandIn(home, model), close: model.close };
  },
  usagePerReply: USAGE_PER_REPLY,
  otherModel: "gpt-5",
  processPerTurn: true,
};

describeConformance(cursor, fixture);
describeConformance(cursor, fixture, { placement: "tui" });
