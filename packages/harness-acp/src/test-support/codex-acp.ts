import { mkdir, symlink } from "node:fs/promises";
import { join } from "node:path";
import { prepareCodexHome, type Script, say, startScriptedModel } from "@awf/scripted-model";
import { pinned } from "./pinned.ts";

const OLDEST_NODE = "22.15";

export const WHY_CODEX_ACP_CANNOT_RUN =
  process.versions.node.localeCompare(OLDEST_NODE, "en", { numeric: true }) < 0
    ? `codex-acp needs Node ${OLDEST_NODE} or later`
    : undefined;

/** Makes `home` a home folder in which the pinned codex-acp follows `script`, with no network. */
export async function setUpCodexAcp(script: Script, home: string, config?: string) {
  // It asks the model for each session's title, which is no part of any turn.
  const model = await startScriptedModel((request) =>
    request.prompt.includes("generate a very short title") ? say("{}") : script(request),
  );
  const bin = join(home, "bin");
  await mkdir(bin, { recursive: true });
  await symlink(pinned("@agentclientprotocol/codex-acp/dist/index.js"), join(bin, "codex-acp"));
  await symlink(process.execPath, join(bin, "node"));
  const env = await prepareCodexHome(home, model, { retries: 0, config });
  return { env: { ...env, PATH: `${bin}:/usr/bin:/bin`, NO_BROWSER: "1" }, close: model.close };
}
