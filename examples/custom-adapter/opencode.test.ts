import { describeConformance } from "@awf/harness/conformance";
import { startScriptedModel } from "@awf/scripted-model";
import { opencode } from "./opencode.ts";
import { prepareOpencodeHome } from "./test-support/opencode-home.ts";

describeConformance(opencode, {
  otherModel: "scripted/unpriced",
  async setUp(script, home) {
    const model = await startScriptedModel(async (request) => {
      const reply = await script(request);
      // opencode's retries cannot be turned down, but it waits no longer than it is told to.
      return reply.kind === "httpError" ? { ...reply, headers: { "retry-after-ms": "1" } } : reply;
    });
    return { env: await prepareOpencodeHome(home, model), close: model.close };
  },
});
