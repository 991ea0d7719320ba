import type { CommandOf } from "../commands.ts";
import { openRoutesOf } from "../queries/routes.ts";
import { type Refusal, refuse } from "../refusal.ts";
import type { Letter } from "../state.ts";
import { keyProblem, splitQualified } from "../values/names.ts";
import type { Draft } from "./draft.ts";
import { withdrawAsked } from "./own-questions.ts";
import { expireRequests } from "./requests.ts";
import { closeRoutes } from "./routes.ts";
import { markUndelivered } from "./undelivered.ts";

export function openAgent(draft: Draft, command: CommandOf<"open-agent">): Refusal | undefined {
  const { agent, runtime } = command;
  const problem =
    keyProblem(splitQualified(agent).name) ??
    clash(agent, draft.state.participants, "a participant");
  if (problem) return refuse("misuse", problem);
  return draft.add({ type: "agent-opened", agent, runtime });
}

export function closeAgent(draft: Draft, { agent, reason }: CommandOf<"close-agent">): undefined {
  if (draft.state.agents.get(agent)?.stopped !== undefined) return;
  const detail = `${agent} was closed (${reason})`;
  closeRoutes(draft, openRoutesOf(draft.state, agent), "cancelled", detail);
  withdrawAsked(draft, agent);
  draft.add({ type: "agent-closed", agent, reason });
  // If a turn is under way, `endTurn` deals with the agent's messages.
  if (draft.state.agents.get(agent)?.turn !== undefined) return;
  // Keep the messages that a broken harness never received, for example for lack of a login. The
  // retried turn will deliver them.
  giveUpInbox(draft, agent, detail, ({ state }) => state === "held");
}

export function connect(draft: Draft, command: CommandOf<"connect">): Refusal | undefined {
  const { participant, labels } = command;
  const problem = keyProblem(participant) ?? clash(participant, draft.state.agents, "an agent");
  if (problem) return refuse("misuse", problem);
  return draft.add({ type: "participant-connected", participant, labels });
}

export function release(draft: Draft, { participant, reason }: CommandOf<"release">): undefined {
  if (draft.state.participants.get(participant)?.released !== false) return;
  const detail = `${participant} was released (${reason})`;
  closeRoutes(draft, openRoutesOf(draft.state, participant), "released", detail);
  expireRequests(draft, [participant], "released", detail);
  draft.add({ type: "participant-released", participant, reason });
}

/**
 * Marks each unread message as undelivered. Those that `keeps` selects wait for a later attempt.
 */
export function giveUpInbox(
  draft: Draft,
  agent: string,
  reason: string,
  keeps: boolean | ((letter: Letter) => boolean),
): undefined {
  const letters = draft.state.agents.get(agent)?.inbox ?? [];
  markUndelivered(draft, letters, reason, typeof keeps === "boolean" ? () => keeps : keeps);
}

function clash(key: string, taken: ReadonlyMap<string, unknown>, by: string): string | undefined {
  return taken.has(key)
    ? `The key "${key}" belongs to ${by} of this run. Choose another.`
    : undefined;
}
