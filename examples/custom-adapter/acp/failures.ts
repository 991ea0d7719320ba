import { asNumber, asObject, type Exit, type Failure, isHarnessError } from "@awf/harness";
import type { AcpAgent } from "./agent.ts";

export const RESOURCE_NOT_FOUND = -32002;
const AUTH_REQUIRED = -32000;

// ACP has no codes for what a model's provider says, so the message is all there is to go by.
const REFUSED_LOGIN = /\b401\b|unauthori[sz]ed|authentication|invalid.{0,3}api.?key/i;
const PASSING =
  /\b(429|50[0234]|529)\b|rate.?limit|too many requests|overloaded|server error|unavailable/i;

/** Why a request to the agent was rejected. `ended` is asked only if the agent gave no answer. */
export async function explain(
  { name, command, login = command }: AcpAgent,
  error: unknown,
  ended: () => Promise<Exit>,
): Promise<Failure> {
  if (isHarnessError(error)) return error.failure;
  const answer = asObject(error);
  if (asNumber(answer?.code) === undefined) {
    const { code, signal, stderr } = await ended();
    const started = code !== null || signal !== null;
    const how = started
      ? `exited (${signal ?? `code ${code}`}) before it answered`
      : "did not start";
    return { reason: `${name} ${how}. ${stderr}`.trim(), retryable: started };
  }
  const details = answer?.data === undefined ? "" : ` ${JSON.stringify(answer.data)}`;
  const reason = `${name}: ${answer?.message}${details}`;
  return answer?.code === AUTH_REQUIRED || REFUSED_LOGIN.test(reason)
    ? { reason, retryable: false, login }
    : { reason, retryable: PASSING.test(reason) };
}
