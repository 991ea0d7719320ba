import type { RunState } from "@awf/core";
import { pendingWaits } from "@awf/core/internal";

/** Who waits on whom, in a run where nothing more can happen. */
export function describeStall(state: RunState, inCode: boolean): string {
  const questions = [...state.questions.values()].map(({ id, from, to, text, participant }) => {
    const hint = participant ? ` Answer it in \`participants\`, or give the route a timeout.` : "";
    return `${from} waits on ${to} for question ${id}: ${JSON.stringify(text)}.${hint}`;
  });
  const turns = [...state.agents.values()]
    .filter((agent) => agent.turn !== undefined && pendingWaits(agent).length === 0)
    .map(({ key, operations }) => `${key}, turn ${operations}: it never ends, and has no timeout.`);
  const code = inCode ? ["The workflow or a script awaits a promise that nothing settles."] : [];
  return ["The run has stalled.", ...questions, ...turns, ...code].join("\n  ");
}
