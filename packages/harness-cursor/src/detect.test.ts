import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { assert, expect, test } from "vitest";
import { cursor } from "./index.ts";
import { installStandIn } from "./test-support/install-stand-in.ts";
import { scratchHome } from "./test-support/scratch-home.ts";

test("passes over other programs of the same names", async () => {
  const { home, install } = scratchHome();
  install("other/agent");
  symlinkSync(install("node_modules/cursor-agent/cli.js"), join(home, "other/cursor-agent"));
  mkdirSync(join(home, "bin"));
  const env = { PATH: `${home}/other:${home}/bin` };
  expect(await cursor.detect(env)).toMatchObject({ found: false });

  const path = join(home, "bin/agent");
  symlinkSync(install("versions/1/cursor-agent"), path);
  expect(await cursor.detect(env)).toMatchObject({ found: true, path, login: "agent login" });
});

test("says whether there is a login, unless it cannot know", async () => {
  const { home, install } = scratchHome();
  const env = await installStandIn(home, { url: "unused" });
  const loggedIn = async (more = {}) => {
    const cli = await cursor.detect({ ...env, ...more });
    assert(cli.found && cli.loggedIn);
    return cli.loggedIn();
  };
  expect(await loggedIn()).toBe(false);
  expect(await loggedIn({ CURSOR_API_KEY: "invented" })).toBeUndefined();
  install(".cursor/auth.json");
  expect(await loggedIn()).toBe(true);
  install("bin/cursor-agent", "echo unknown option; exit 1");
  expect(await loggedIn()).toBeUndefined();
});
