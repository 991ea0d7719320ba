import { acp } from "@awf/harness-acp";
import { defineConfig } from "@awf/workflow";

export default defineConfig({
  harnesses: [acp({ name: "opencode", command: "opencode", args: ["acp"] })],
});
