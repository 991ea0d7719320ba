import { runCommand } from "@awf/harness";
import { hang } from "@awf/scripted-model";
import { expect, test } from "vitest";
import { claude } from "./index.ts";
import { scratchClaude } from "./test-support/scratch-claude.ts";

test("says whether claude is logged in, or that it cannot say", async () => {
  const { env, install, model } = await scratchClaude(hang, { CLAUDECODE: "1" });
  async function loggedIn(changes = {}) {
    const cli = await claude.detect({ ...env, ...changes });
    return cli.found && [await cli.loggedIn?.(), cli.login];
  }
  expect(await loggedIn()).toEqual([true, "claude auth login"]);
  expect(await loggedIn({ ANTHROPIC_API_KEY: undefined })).toEqual([false, "claude auth login"]);
  install("claude", "echo 'unknown command' >&2; exit 1");
  expect(await loggedIn()).toEqual([undefined, "claude auth login"]);
  expect(model.requests).toEqual([]);
});

test("says which pays when a key is set beside a subscription", async () => {
  const { env, configure, open, seen } = await scratchClaude(hang);
  async function verdicts(changes = {}) {
    const cli = await claude.detect({ ...env, ...changes });
    if (!cli.found) return undefined;
    const { stdout } = await runCommand(cli.path, ["auth", "status"], {
      env: { ...env, ...changes },
    });
    return [await cli.payer?.(), JSON.parse(stdout).authMethod];
  }
  const keyPays = expect.stringContaining("ANTHROPIC_API_KEY pays, not your subscription");
  const noKey = { ANTHROPIC_API_KEY: undefined };
  expect(await verdicts()).toEqual([undefined, "api_key"]);
  expect(await verdicts({ CLAUDE_CODE_OAUTH_TOKEN: "invented" })).toEqual([keyPays, "api_key"]);

  const login = { accessToken: "invented", expiresAt: 4e12, scopes: ["user:inference"] };
  configure({ claudeAiOauth: { ...login, subscriptionType: "max" } }, ".credentials.json");
  expect(await verdicts(noKey)).toEqual([undefined, "claude.ai"]);
  await open();
  expect(seen.warnings).toEqual([keyPays]);
  configure({ env: { ANTHROPIC_API_KEY: "invented" } });
  expect(await verdicts(noKey)).toEqual([keyPays, "api_key"]);
});
