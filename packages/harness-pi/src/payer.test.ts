import { runCommand } from "@awf/harness";
import { say } from "@awf/scripted-model";
import { assert, expect, test } from "vitest";
import { pi } from "./index.ts";
import { realPi, skipWherePiCannotRun } from "./test-support/real-pi.ts";

skipWherePiCannotRun();

test("a stored login pays, and not a key in the environment", async () => {
  const { env: plain, userFile } = await realPi(() => say("ok"));
  const env = { ...plain, ANTHROPIC_API_KEY: "invented-key" };
  const [cli, withoutKey] = [await pi.detect(env), await pi.detect(plain)];
  assert(cli.found && cli.payer && withoutKey.found && withoutKey.payer);
  const store = (anthropic: object) => userFile("auth.json", JSON.stringify({ anthropic }));
  expect(await cli.payer()).toBeUndefined();

  const expires = Date.now() + 86_400_000;
  await store({ type: "oauth", access: "invented-token", refresh: "", expires });
  expect(await cli.payer()).toBe("the stored anthropic login pays, not ANTHROPIC_API_KEY");
  expect(await withoutKey.payer()).toBeUndefined();
  const check = ["auth", "check", "--provider", "anthropic", "--json", "--no-refresh"];
  expect(JSON.parse((await runCommand(cli.path, check, { env })).stdout).authType).toBe("oauth");

  await store({ type: "api_key", key: "another-invented-key" });
  expect(await cli.payer()).toBe("the stored anthropic key pays, not ANTHROPIC_API_KEY");
  await store({ type: "api_key", key: "$ANTHROPIC_API_KEY" });
  expect(await cli.payer()).toBeUndefined();
});
