import * as acp from "@agentclientprotocol/sdk/unstable";
import { asObject, HarnessError, type SessionOptions, type SessionRef } from "@awf/harness";
import type { AcpAgent } from "./agent.ts";
import { isAgentError, saysSessionIsLost } from "./failures.ts";
import { mcpServersFor } from "./mcp.ts";
import { refusal } from "./refusal.ts";
import { applySettings } from "./settings.ts";

/** Long enough for `npx` to fetch an agent first. */
const GREETING_MINUTES = 2;

/** Agrees on the protocol, and gives what the agent can do. */
export async function initialize(
  { name, resumes = true }: AcpAgent,
  peer: acp.ClientContext,
): Promise<acp.AgentCapabilities> {
  let timer: NodeJS.Timeout | undefined;
  const silence = new Promise<never>((_, reject) => {
    const reason = `${name} did not answer in ${GREETING_MINUTES} minutes. Check that the \`command\` and \`args\` of its acp() start it in ACP mode.`;
    timer = setTimeout(() => reject(refusal(reason)), GREETING_MINUTES * 60_000);
  });
  const greeting = peer.request("initialize", {
    protocolVersion: acp.PROTOCOL_VERSION,
    clientCapabilities: {
      elicitation: { form: {}, url: {} },
      session: { compaction: {}, notices: {} },
    },
  });
  const answer = await Promise.race([greeting, silence]).finally(() => clearTimeout(timer));
  const { protocolVersion, agentCapabilities: can = {} } = answer;
  if (protocolVersion !== acp.PROTOCOL_VERSION) {
    throw refusal(
      `${name} speaks version ${protocolVersion} of ACP, and awf speaks version ${acp.PROTOCOL_VERSION}. Use a release of ${name} that speaks it too.`,
    );
  }
  // Refuse now. At the first resume, a paid-for conversation would already be lost.
  if (resumes && !can.sessionCapabilities?.resume && !can.loadSession) {
    throw refusal(
      `${name} cannot resume a session. Add \`resumes: false\` to its acp() in awf.config.ts. Its agents then keep their process, and cannot wait for replies.`,
    );
  }
  return can;
}

/** Starts or resumes a session, with the settings that were asked for, and gives its id. */
export async function startSession(
  agent: AcpAgent,
  peer: acp.ClientContext,
  can: acp.AgentCapabilities,
  options: SessionOptions,
): Promise<string> {
  const { cwd, channel, permissions, resume } = options;
  // An agent may write in these, so `permissions.read` is not among them.
  const writable = [channel, ...(permissions.level === "full" ? [] : permissions.write)];
  const place: acp.NewSessionRequest = {
    cwd,
    mcpServers: await mcpServersFor(agent.name, can, options),
    ...(can.sessionCapabilities?.additionalDirectories && { additionalDirectories: writable }),
  };
  // ACP ties a session to its folder. opencode resumes it anywhere, but keeps working in the old
  // one.
  const moved = resume !== undefined && resume.cwd !== cwd;
  const reopened = resume && !moved ? await reopen(peer, can, place, resume) : undefined;
  // Some agents save a session only with its first prompt, and then there is nothing to lose.
  if (resume && !reopened && asObject(resume.memo)?.unused !== true) {
    const reason = moved
      ? `${agent.name} cannot move the session ${resume.id} from ${resume.cwd} to ${cwd}.`
      : `${agent.name} no longer has the session ${resume.id}, of ${cwd}.`;
    throw new HarnessError({ reason, retryable: false, sessionLost: true });
  }
  const session = reopened ?? (await peer.request("session/new", place));
  await applySettings(agent, peer, session, options);
  return session.sessionId;
}

/** `undefined` when the agent does not have the session. */
async function reopen(
  peer: acp.ClientContext,
  can: acp.AgentCapabilities,
  place: acp.NewSessionRequest,
  { id: sessionId }: SessionRef,
): Promise<acp.NewSessionResponse | undefined> {
  try {
    const reopened = can.sessionCapabilities?.resume
      ? await peer.request("session/resume", { ...place, sessionId })
      : await peer.request("session/load", { ...place, sessionId });
    return { ...reopened, sessionId };
  } catch (error) {
    if (!isAgentError(error)) throw error;
    // opencode and codex-acp report a missing session as an internal error, so check their lists.
    const lost =
      saysSessionIsLost(error) ??
      (can.sessionCapabilities?.list && !(await isListed(peer, sessionId, place.cwd)));
    if (lost) return undefined;
    throw error;
  }
}

async function isListed(peer: acp.ClientContext, id: string, cwd: string): Promise<boolean> {
  let cursor: string | null | undefined;
  do {
    const page: acp.ListSessionsResponse = await peer.request("session/list", { cwd, cursor });
    if (page.sessions.some(({ sessionId }) => sessionId === id)) return true;
    cursor = page.nextCursor;
  } while (cursor);
  return false;
}
