import { acp } from "@awf/harness-acp";

export const opencode = acp({
  name: "opencode",
  command: "opencode",
  args: ["acp"],
  install: "npm install --global opencode-ai",
  login: "opencode auth login",
  efforts: ["low", "high"],
  // It reports the tokens of a turn's last request alone. Its cost covers all of them.
  countsTokens: false,
});

export const codexAcp = acp({
  name: "codex-acp",
  command: "codex-acp",
  install: "npm install --global @agentclientprotocol/codex-acp",
  login: "codex login",
  efforts: ["low", "medium", "high"],
  // In its default mode a second model answers requests for permission, and awf never sees them.
  modes: { workspace: "workspace-write", full: "agent-full-access" },
});
