import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { HOOKS_FILE, LEAST_HOOKS } from "../user-hooks.ts";

const STAND_IN = fileURLToPath(new URL("stand-in.mjs", import.meta.url));

/**
 * Puts the stand-in in `<home>/bin` as `cursor-agent`, with the hooks that a pane needs, and gives
 * the environment for it.
 */
export async function installStandIn(home: string, model: { readonly url: string }) {
  const bin = join(home, "bin");
  await mkdir(bin, { recursive: true });
  const launcher = `#!/bin/sh\nSTAND_IN_MODEL_URL=${model.url} exec "${process.execPath}" "${STAND_IN}" "$@"\n`;
  await writeFile(join(bin, "cursor-agent"), launcher, { mode: 0o755 });
  await mkdir(join(home, ".cursor"), { recursive: true });
  await writeFile(join(home, HOOKS_FILE), LEAST_HOOKS);
  return { HOME: home, PATH: `${bin}:/usr/bin:/bin` };
}
