import { AWF } from "@awf/core";
import { queuedFor } from "@awf/core/internal";
import type { Agents } from "../agents/agents.ts";
import type { Replay } from "../replay/replay.ts";
import type { AttemptWriter } from "./writer.ts";

export interface UnclaimedDeps {
  readonly writer: AttemptWriter;
  readonly replay: Pick<Replay, "isComing">;
  readonly agents: Pick<Agents, "isOpen">;
  /** The ids of the workflow's own questions that the code is waiting for. */
  readonly awaited: ReadonlySet<string>;
}

/**
 * Abandons the operations, questions and messages of an earlier attempt that the code has not
 * come back to. Returns whether there were any.
 */
export async function abandonUnclaimed({
  writer,
  replay,
  agents,
  awaited,
}: UnclaimedDeps): Promise<boolean> {
  const { state } = writer;
  const open = [...state.questions.values()];
  const isWanted = (id: string): boolean =>
    awaited.has(id) ||
    // The question's item may be waiting for a slot, and so may not have opened the agent yet.
    state.questions.get(id)?.assumed === true ||
    replay.isComing((it) => it.kind === "human" && it.question === id);
  const left = [...state.agents.keys(), AWF]
    .filter((key) => !agents.isOpen(key))
    .map((key) => ({
      key,
      agent: state.agents.get(key),
      questions: open.filter(({ from, id }) => from === key && !isWanted(id)),
    }))
    .filter(
      ({ agent, questions }) =>
        questions.length > 0 || (agent && (agent.operation || queuedFor(agent).length > 0)),
    )
    .filter(({ key }) => !replay.isComing((it) => it.kind === "turn" && it.name === key));
  await Promise.all(
    left.map(({ key, questions }) =>
      writer.submitOrThrow({
        type: "abandon",
        agent: key,
        questions: questions.map(({ id }) => id),
        inbox: true,
      }),
    ),
  );
  return left.length > 0;
}
