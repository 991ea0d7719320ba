import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { hang } from "@awf/scripted-model";
import { expect, test } from "vitest";
import { codex } from "./index.ts";
import { realCodex } from "./test-support/real-codex.ts";

test("says whether codex has the account that its provider needs, or that it cannot say", async () => {
  const { env, home, bin, model } = await realCodex(hang);
  async function loggedIn() {
    const cli = await codex.detect(env);
    return cli.found && [await cli.loggedIn?.(), cli.login];
  }
  expect(await loggedIn(), "no account needed").toEqual([undefined, "codex login"]);

  const config = join(home, ".codex/config.toml");
  const text = await readFile(config, "utf8");
  await writeFile(config, text.replace(/^env_key.*/m, "requires_openai_auth = true"));
  expect(await loggedIn()).toEqual([false, "codex login"]);
  await writeFile(join(home, ".codex/auth.json"), '{"OPENAI_API_KEY":"invented"}');
  expect(await loggedIn()).toEqual([true, "codex login"]);

  await writeFile(join(bin, "codex"), "#!/no/such/shell\n", { mode: 0o755 });
  expect(await loggedIn(), "a codex that cannot start").toEqual([undefined, "codex login"]);
  expect(model.requests).toEqual([]);
});
