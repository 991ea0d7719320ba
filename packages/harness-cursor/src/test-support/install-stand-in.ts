import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const STAND_IN = fileURLToPath(new URL("stand-in.mjs", import.meta.url));

/** Puts the stand-in in `<home>/bin` as `cursor-agent`, and gives the environment that it needs. */
export async function installStandIn(home: string, model: { readonly url: string }) {
  const bin = join(home, "bin");
  await mkdir(bin, { recursive: true });
  const launcher = `#!/bin/sh\nSTAND_IN_MODEL_URL=${model.url} exec "${process.execPath}" "${STAND_IN}" "$@"\n`;
  await writeFile(join(bin, "cursor-agent"), launcher, { mode: 0o755 });
  return { HOME: home, PATH: `${bin}:/usr/bin:/bin` };
}
