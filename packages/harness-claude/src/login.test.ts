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
