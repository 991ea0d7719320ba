import type { HolderRefusalCode } from "@awf/core";
import type { CallToolResult } from "@modelcontextprotocol/server";
import { failureOf } from "../command-line/failure.ts";

const GIVE_UP = "Nothing more gets through. Tell the user if it mattered.";

/**
 * The next step for each refusal, in terms of tools. A refusal's own message names commands and
 * flags.
 */
const ADVICE: Record<HolderRefusalCode, string> = {
  usage: "Correct the argument, and call again.",
  "no-run": "Call `runs` for the runs that this server reaches. It serves one project only.",
  ambiguous: "Call again with one of `choices`: as `run` if it is a run, or else as `as`.",
  "no-participant": "Call again with one of the run's participants as `as`.",
  "unknown-agent": "Give the question's `from`, or the request's `participant`, as `agent`.",
  expired: "Do not send it again. Call `inbox` with `open: true` for what still waits.",
  "no-route": "Wait until the agent asks, and answer with `reply`.",
  "peer-stopped": GIVE_UP,
  closed: GIVE_UP,
  ended: GIVE_UP,
  limit: GIVE_UP,
  empty: "Call again with some `text`.",
  "too-large": "Put the text in a file, and send the file's path.",
  "inbox-full": "Wait until the agent has read its messages, and call again.",
  cursor: "Call `inbox` with `open: true` and no `after`, which gives a new cursor.",
  event: "Call `emit` with an event that the workflow declares, and data that fits it.",
  unreachable: "Call again in a moment. If that fails too, tell the user.",
  "unsupported-version": "Ask the user to upgrade awf, and to restart this server.",
  "internal-error": "Tell the user. Read the inbox before you repeat a call that writes.",
};

/**
 * The result of `work` as JSON. If `work` rejects, a tool error with the cause and the next step.
 */
export async function resultOf(work: () => Promise<object>): Promise<CallToolResult> {
  try {
    return asText(await work());
  } catch (error) {
    const failure = failureOf(error);
    const advice = ADVICE[failure.code as HolderRefusalCode] ?? ADVICE["internal-error"];
    return { ...asText({ ...failure, advice }), isError: true };
  }
}

function asText(value: object): CallToolResult {
  return { content: [{ type: "text", text: JSON.stringify(value) }] };
}
