import { acpHarness } from "./acp/harness.ts";

export const opencode = acpHarness({
  name: "opencode",
  command: "opencode",
  args: ["acp"],
  install: "npm install --global opencode-ai",
  login: "opencode auth login",
  efforts: ["low", "high"],
  // It reports the tokens of a turn's last request alone. Its cost is for all of them.
  countsTokens: false,
});
