import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { asArray, asObject, createProcessOwner, type Environment } from "@awf/harness";
import { connect } from "../connection.ts";
import { CLIENT } from "../thread.ts";

/** A line for the user's `config.toml`. */
export const hook = (event: string, command: string): string =>
  `hooks.${event} = [{ hooks = [{ type = "command", command = ${JSON.stringify(command)} }] }]`;

/** Marks the user's hooks as reviewed, as a person does in the terminal interface. */
export async function trustHooks({ home, env }: { home: string; env: Environment }): Promise<void> {
  const owner = createProcessOwner({ token: `${home}-hooks` });
  const child = owner.spawner({ cwd: home, env })("codex", ["app-server"]);
  const connection = connect(child, { onRequest: () => false, onNotification() {}, onClose() {} });
  await connection.request("initialize", CLIENT);
  const response = await connection.request("hooks/list", { cwds: [home] });
  await owner.endAll();
  const [listed] = asArray("result" in response && response.result.data);
  for (const { key, currentHash } of asArray(asObject(listed)?.hooks).map(
    (it) => asObject(it) ?? {},
  )) {
    const entry = `[hooks.state.${JSON.stringify(key)}]\ntrusted_hash = "${currentHash}"\n`;
    appendFileSync(join(home, ".codex/config.toml"), entry);
  }
}
