import { claude } from "@awf/harness-claude";
import { codex } from "@awf/harness-codex";
import { pi } from "@awf/harness-pi";
import { expect, test } from "vitest";
import { scratchFolder } from "../test-support/scratch-folder.ts";

const LOGINS = {
  ".claude.json": { hasCompletedOnboarding: true, projects: { "/elsewhere": "PRIVATE" } },
  ".claude/.credentials.json": {
    claudeAiOauth: { accessToken: "ACCESS", refreshToken: "PRIVATE" },
    mcpOAuth: { tracker: "PRIVATE" },
  },
  ".codex/auth.json": { tokens: { access_token: "ACCESS", refresh_token: "PRIVATE" } },
  ".pi/agent/settings.json": { defaultProvider: "anthropic" },
  ".pi/agent/auth.json": {
    anthropic: { type: "oauth", access: "ACCESS", refresh: "PRIVATE" },
    openai: { type: "api_key", key: "PRIVATE" },
  },
};

test.for([
  ["claude", claude, ["api.anthropic.com:443"]],
  ["codex", codex, ["api.openai.com:443", "chatgpt.com:443"]],
  ["pi", pi, ["api.anthropic.com:443"]],
] as const)("%s gets its model and its access token, and no other secret", async (row) => {
  const [, harness, domains] = row;
  const files = Object.entries(LOGINS).map(([name, value]) => [name, JSON.stringify(value)]);
  const { dir } = await scratchFolder(Object.fromEntries(files));

  const needs = await harness.confinement?.needs({ cwd: dir, channel: dir, env: { HOME: dir } });
  expect(needs?.domains).toEqual(domains);
  expect(JSON.stringify(needs)).toContain("ACCESS");
  expect(JSON.stringify(needs)).not.toContain("PRIVATE");
});
