import * as acp from "@agentclientprotocol/sdk/unstable";
import { HarnessError, type SessionOptions, type SessionRef } from "@awf/harness";
import { RESOURCE_NOT_FOUND } from "./failures.ts";

type Settings = readonly acp.SessionConfigOption[] | null | undefined;

/** Starts or resumes a session with the model and effort that were asked for, and gives its id. */
export async function handshake(
  name: string,
  agent: acp.ClientContext,
  { cwd, resume, model, effort }: SessionOptions,
): Promise<string> {
  const { protocolVersion, agentCapabilities: can = {} } = await agent.request("initialize", {
    protocolVersion: acp.PROTOCOL_VERSION,
    clientCapabilities: {},
  });
  if (protocolVersion !== acp.PROTOCOL_VERSION) {
    throw refusal(`${name} speaks ACP ${protocolVersion}, not ${acp.PROTOCOL_VERSION}.`);
  }

  async function reopen(ref: SessionRef) {
    if (!can.sessionCapabilities?.resume && !can.loadSession) {
      throw refusal(`${name} cannot resume a session. Give acpHarness \`resumes: false\`.`);
    }
    const params: acp.LoadSessionRequest = { sessionId: ref.id, cwd: ref.cwd, mcpServers: [] };
    try {
      const reopened = can.sessionCapabilities?.resume
        ? await agent.request("session/resume", params)
        : await agent.request("session/load", params);
      return { sessionId: ref.id, configOptions: reopened?.configOptions };
    } catch (error) {
      if (!(await isLost(ref, error))) throw error;
      const reason = `${name} no longer has the session ${ref.id}, of ${ref.cwd}.`;
      throw new HarnessError({ reason, retryable: false, sessionLost: true }, { cause: error });
    }
  }

  /** opencode reports a missing session as an internal error, so its list has the last word. */
  async function isLost({ id, cwd }: SessionRef, error: unknown): Promise<boolean> {
    if ((error as { code?: unknown }).code === RESOURCE_NOT_FOUND) return true;
    if (!can.sessionCapabilities?.list) return false;
    let cursor: string | null | undefined;
    do {
      const page: acp.ListSessionsResponse = await agent.request("session/list", { cwd, cursor });
      if (page.sessions.some(({ sessionId }) => sessionId === id)) return false;
      cursor = page.nextCursor;
    } while (cursor);
    return true;
  }

  const { sessionId, configOptions } = resume
    ? await reopen(resume)
    : await agent.request("session/new", { cwd, mcpServers: [] });

  async function choose(settings: Settings, category: string, value?: string): Promise<Settings> {
    if (value === undefined) return settings;
    const setting = settings?.find((option) => option.category === category);
    if (setting?.type !== "select") {
      throw refusal(`${name} offers no ${category} setting here, so it cannot take "${value}".`);
    }
    const values = setting.options
      .flatMap((option) => ("group" in option ? option.options : [option]))
      .map((option) => option.value);
    if (!values.includes(value)) {
      throw refusal(`${name} has no ${category} "${value}". Choose from: ${values.join(", ")}.`);
    }
    const params: acp.SetSessionConfigOptionRequest = { sessionId, configId: setting.id, value };
    return (await agent.request("session/set_config_option", params)).configOptions;
  }

  // The model comes first, since it decides which efforts there are.
  await choose(await choose(configOptions, "model", model), "thought_level", effort);
  return sessionId;
}

function refusal(reason: string): HarnessError {
  return new HarnessError({ reason, retryable: false });
}
