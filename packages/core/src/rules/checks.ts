import type { CommandOf } from "../commands.ts";
import { type Refusal, refuse } from "../refusal.ts";
import { uncheckedResult } from "../workspace/outcome.ts";
import type { Draft } from "./draft.ts";

export function changeCheck(
  draft: Draft,
  { agent: key, terms }: CommandOf<"change-check">,
): Refusal | undefined {
  const agent = draft.state.agents.get(key);
  if (!agent?.operation?.task || agent.turn !== undefined)
    return refuse("not-yet", `${key} has no task whose check could change now.`);
  return draft.add({ type: "check-changed", agent: key, terms });
}

/** A check starts only between turns, since the agent may write files until its turn has ended. */
export function startCheck(
  draft: Draft,
  { agent: key, tree }: CommandOf<"start-check">,
): Refusal | undefined {
  const { operation, turn } = draft.state.agents.get(key) ?? {};
  if (!operation?.check || !uncheckedResult(operation) || turn !== undefined)
    return refuse("not-yet", `${key} has no result to check now.`);
  const { failures, command, inCode } = operation.check;
  return draft.add({ type: "check-started", agent: key, try: failures + 1, command, inCode, tree });
}

export function endCheck(
  draft: Draft,
  { agent, result, output, left }: CommandOf<"end-check">,
): Refusal | undefined {
  const { check } = draft.state.agents.get(agent)?.operation ?? {};
  if (!check?.running) return refuse("not-yet", `No check of ${agent}'s result has begun.`);
  const { failures, tries, command, running } = check;
  const counts = { try: failures + 1, tries };
  const { tree } = running;
  return draft.add({ type: "check-ended", agent, ...counts, command, tree, result, output, left });
}
