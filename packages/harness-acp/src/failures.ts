import type { QuotaPool } from "@agentclientprotocol/sdk/unstable";
import { asNumber, asObject, asString, type Exit, type Failure } from "@awf/harness";
import type { AcpAgent } from "./agent.ts";

const AUTH_REQUIRED = -32000;
const RESOURCE_NOT_FOUND = -32002;
const QUOTA_EXCEEDED = -32003;
const OVERLOADED = -32004;

// Few agents use those codes for a provider's errors, so the error's text is matched too.
const REFUSED_LOGIN = /\b401\b|unauthori[sz]ed|authentication|invalid.{0,3}api.?key/i;
const LIMITED = /\b429\b|(rate|usage).?limit|too many requests|resource.?exhausted|throttl/i;
const TRANSIENT =
  /\b(408|50[0234]|529)\b|overloaded|high demand|server.error|unavailable|bad gateway|timed? ?out|ECONN|disconnected|fetch failed|(unable to|cannot) connect/i;
const NO_SESSION = /(session|thread|conversation).{0,80}not found|(no|unknown) (such )?session/i;

const UNFINISHED: Readonly<Record<string, string>> = {
  max_tokens: "its model reached its limit of tokens",
  max_turn_requests: "it reached its limit of requests in one turn",
  refusal: "its model refused to go on",
  cancelled: "it cancelled the turn by itself",
};

/** An agent's error response to a request. */
export interface AgentError {
  readonly code: number;
  readonly message: string;
  readonly data?: unknown;
}

/** False for the error that rejects a request when the agent's output ends. */
export function isAgentError(error: unknown): error is AgentError {
  return asNumber(asObject(error)?.code) !== undefined;
}

/** `quota` is the agent's latest report of its usage limits. */
export function failureOf(
  { name, command, login = command }: AcpAgent,
  error: AgentError,
  quota: readonly QuotaPool[],
): Failure {
  const reason = `${name}: ${wordsOf(error)}`;
  const kind = kindOf(error);
  if (kind === "login") return { reason, retryable: false, login };
  if (kind !== "limit") return { reason, retryable: kind === "transient" };
  const retryAt = error.code === QUOTA_EXCEEDED ? resetTime(error, quota) : undefined;
  return { reason, retryable: true, limited: true, ...(retryAt !== undefined && { retryAt }) };
}

function resetTime({ data }: AgentError, quota: readonly QuotaPool[]): number | undefined {
  const timeOf = (value: unknown) => Date.parse(asString(asObject(value)?.resetsAt) ?? "") || 0;
  if (timeOf(data)) return timeOf(data);
  // A pool is usable when its last exceeded meter resets. The first such pool is worth a try.
  const times = quota
    .map(({ meters }) => meters.filter(({ status }) => status === "exceeded").map(timeOf))
    .map((resets) => Math.max(...resets))
    .filter((time) => time > Date.now());
  return times.length > 0 ? Math.min(...times) : undefined;
}

/**
 * Whether an error from resuming means that the session is lost. `undefined` if it does not say.
 */
export function saysSessionIsLost(error: AgentError): boolean | undefined {
  if (error.code === RESOURCE_NOT_FOUND) return true;
  if (kindOf(error) !== undefined) return false;
  return NO_SESSION.test(wordsOf(error)) || undefined;
}

export function stopFailure(name: string, stopReason: string): Failure {
  return { reason: `${name} stopped: ${UNFINISHED[stopReason] ?? stopReason}.`, retryable: false };
}

export function exitFailure(name: string, { code, signal, stderr }: Exit): Failure {
  const started = code !== null || signal !== null;
  const how = started ? `exited (${signal ?? `code ${code}`}) before it answered` : "did not start";
  return { reason: `${name} ${how}. ${stderr}`.trim(), retryable: started };
}

function kindOf(error: AgentError): "login" | "limit" | "transient" | undefined {
  if (error.code === AUTH_REQUIRED) return "login";
  if (error.code === QUOTA_EXCEEDED) return "limit";
  if (error.code === OVERLOADED) return "transient";
  const words = wordsOf(error);
  if (REFUSED_LOGIN.test(words)) return "login";
  if (LIMITED.test(words)) return "limit";
  return TRANSIENT.test(words) ? "transient" : undefined;
}

function wordsOf({ message, data }: AgentError): string {
  return data == null ? message : `${message} ${JSON.stringify(data)}`;
}
