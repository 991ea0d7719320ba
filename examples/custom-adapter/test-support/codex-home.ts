import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { prepareCodexHome, type Script, startScriptedModel } from "@awf/scripted-model";

const PINNED = fileURLToPath(new URL("../../../node_modules/.bin", import.meta.url));

/** Makes `home` a home folder in which the pinned codex follows `script`, with no login. */
export async function setUp(script: Script, home: string) {
  const model = await startScriptedModel(script);
  const env = await prepareCodexHome(home, model, { retries: 0 });
  const PATH = `${PINNED}:${dirname(process.execPath)}:/usr/bin:/bin`;
  return { env: { ...env, PATH }, close: model.close };
}
