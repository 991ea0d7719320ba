import { appendFile, mkdir, symlink } from "node:fs/promises";
import { join } from "node:path";
import { asArray, asObject, parseJsonLine, type SessionOptions } from "@awf/harness";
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

/** Does what a user does in codex's review of hooks, without which it runs none of them. */
export async function trustHooks({ spawn, cwd, env }: SessionOptions): Promise<void> {
  const server = spawn("codex-acp", ["cli", "app-server"]);
  const send = (id: number, method: string, params: object) =>
    server.write(`${JSON.stringify({ id, method, params })}\n`);
  send(1, "initialize", { clientInfo: { name: "test", version: "1" } });
  for await (const line of server.lines) {
    const { id, result } = parseJsonLine(line) ?? {};
    if (id === 1) send(2, "hooks/list", { cwds: [cwd] });
    if (id !== 2) continue;
    const [listed] = asArray(asObject(result)?.data);
    for (const hook of asArray(asObject(listed)?.hooks).map(asObject)) {
      const trust = `[hooks.state.${JSON.stringify(hook?.key)}]\ntrusted_hash = "${hook?.currentHash}"\n`;
      await appendFile(join(String(env.HOME), ".codex/config.toml"), trust);
    }
    break;
  }
  await server.end();
}
