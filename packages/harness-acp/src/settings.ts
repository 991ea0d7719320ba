import type * as acp from "@agentclientprotocol/sdk/unstable";
import type { SessionOptions } from "@awf/harness";
import type { AcpAgent } from "./agent.ts";
import { refusal } from "./refusal.ts";

/** Gives a session that has just been opened the mode, model and effort that were asked for. */
export async function applySettings(
  { name, modes: modeFor }: AcpAgent,
  peer: acp.ClientContext,
  { sessionId, configOptions, modes }: acp.NewSessionResponse,
  { model, effort, permissions }: SessionOptions,
): Promise<void> {
  let settings = configOptions ?? [];

  function check(what: string, value: string, offered: readonly string[]): void {
    if (offered.includes(value)) return;
    const next = offered.length
      ? `Choose from: ${offered.join(", ")}.`
      : "It offers no choice here, so leave that out.";
    throw refusal(`${name} has no ${what} "${value}". ${next}`);
  }

  async function choose(what: string, category: string, value: string): Promise<void> {
    const setting = settings.find((option) => option.category === category);
    check(what, value, valuesOf(setting));
    if (!setting) return;
    const params: acp.SetSessionConfigOptionRequest = { sessionId, configId: setting.id, value };
    settings = (await peer.request("session/set_config_option", params)).configOptions;
  }

  const mode = modeFor?.[permissions.level];
  if (mode !== undefined && modes) {
    const offered = modes.availableModes.map(({ id }) => id);
    check("mode", mode, offered);
    await peer.request("session/set_mode", { sessionId, modeId: mode });
  } else if (mode !== undefined) await choose("mode", "mode", mode);
  // A mode may bring a model with it, and the model decides which efforts there are.
  if (model !== undefined) await choose("model", "model", model);
  if (effort !== undefined) await choose("effort", "thought_level", effort);
}

function valuesOf(setting: acp.SessionConfigOption | undefined): string[] {
  if (setting?.type !== "select") return [];
  return setting.options
    .flatMap((option) => ("group" in option ? option.options : [option]))
    .map(({ value }) => value);
}
