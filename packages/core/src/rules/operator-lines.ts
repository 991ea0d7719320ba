import type { CommandOf } from "../commands.ts";
import { type Refusal, refuse } from "../refusal.ts";
import { turnRefusal } from "./agent-calls.ts";
import type { Draft } from "./draft.ts";
import { sizeRefusal } from "./sending.ts";

export function typeLine(draft: Draft, { agent, text }: CommandOf<"word">): Refusal | undefined {
  const { attempt, ownQuestionCount, agents } = draft.state;
  const stopped = agents.get(agent)?.stopped;
  if (!agents.has(agent)) return refuse("unknown-agent", `There is no agent "${agent}".`);
  if (stopped !== undefined) return refuse("peer-stopped", `${agent} has stopped (${stopped}).`);
  return (
    sizeRefusal(text) ??
    draft.add({ type: "word", id: `${attempt}.w${ownQuestionCount + 1}`, agent, text })
  );
}

export function showMessages(draft: Draft, command: CommandOf<"show">): Refusal | undefined {
  const { agent, carries } = command;
  return turnRefusal(draft.state, command) ?? draft.add({ type: "messages-shown", agent, carries });
}
