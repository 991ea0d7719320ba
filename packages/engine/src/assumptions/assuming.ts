import type { Clock, OpenQuestion, RunState } from "@awf/core";
import { assumableQuestions, assumingBranch } from "@awf/core/internal";
import { overruledRef } from "@awf/git/internal";
import { agentIn, type LiveAgent } from "../agents/live-agent.ts";
import type { AttemptWriter } from "../attempt/writer.ts";
import { linkedTo, OVER, sleepUntil } from "../scopes/signals.ts";
import type { Checkpoints } from "../workspace/checkpoints.ts";
import type { Worktrees } from "../workspace/worktrees.ts";
import type { Gate } from "./gate.ts";
import type { AgentRestrictions } from "./restrictions.ts";

interface AssumingDeps {
  readonly clock: Clock;
  readonly writer: AttemptWriter;
  readonly worktrees: Pick<Worktrees, "containing">;
  readonly checkpoints: Pick<Checkpoints, "saveNow" | "keyOf">;
  readonly gate: Pick<Gate, "whileAssuming">;
  readonly restrictions: Pick<AgentRestrictions, "obstacle" | "isOverruled">;
}

/** Lets an agent go on with its assumption, once nobody has answered in time. */
export class Assuming {
  readonly #deps: AssumingDeps;

  constructor(deps: AssumingDeps) {
    this.#deps = deps;
  }

  /** Resolves when `isOver` holds, when the agent's next assumption is recorded, or on an abort. */
  async waitOrAssume(
    live: LiveAgent,
    isOver: (state: RunState) => boolean,
    signal: AbortSignal,
  ): Promise<void> {
    const { clock, writer } = this.#deps;
    const [question] = assumableQuestions(writer.state, agentIn(writer.state, live.key));
    if (!question) return writer.until(isOver, signal);
    const waiting = linkedTo(signal);
    await Promise.race([
      writer.until(isOver, waiting.signal),
      sleepUntil(clock, question.assumeAt ?? 0, waiting.signal),
    ]);
    waiting.abort(OVER);
    if (signal.aborted || isOver(writer.state)) return;
    const obstacle = await this.#assume(live, question, signal);
    if (obstacle === undefined) return;
    const message = `${live.key} waits for the answer to question ${question.id}, and does not go on with its assumption. ${obstacle}`;
    writer.submitInBackground({ type: "log", message });
    await writer.until(isOver, signal);
  }

  /** A wait for the rewind, if the agent's next turn would rest on an overruled assumption. */
  untilRewound(live: LiveAgent, signal: AbortSignal): Promise<void> | undefined {
    const { writer, restrictions } = this.#deps;
    const isClear = (): boolean => !restrictions.isOverruled(live);
    return isClear() ? undefined : writer.until(isClear, signal);
  }

  /**
   * Records the assumption. If the work that follows could not be undone, returns the reason
   * instead.
   */
  async #assume(
    live: LiveAgent,
    { id: question }: OpenQuestion,
    signal: AbortSignal,
  ): Promise<string | undefined> {
    const { writer, worktrees, checkpoints, gate, restrictions } = this.#deps;
    const { key: agent, cwd } = live;
    const step = agentIn(writer.state, agent).operation?.task?.step;
    const worktree = worktrees.containing(cwd)?.key;
    if (step === undefined || worktree === undefined)
      throw new Error(`${agent} cannot go on with an assumption outside a worktree.`);
    const checkpoint = await checkpoints.saveNow(worktree);
    if (signal.aborted) return undefined;
    if (!checkpoint && checkpoints.keyOf(cwd) !== undefined)
      return `No checkpoint of ${worktree} could be saved, so the work could not be undone.`;
    // Other work may have begun in the worktree since the question was asked.
    const obstacle = restrictions.obstacle(live);
    if (obstacle) return obstacle;
    const writing = writer.submit({
      type: "assume",
      ...{ agent, question, step, worktree, checkpoint },
      branch: assumingBranch(step),
      ref: checkpoint && overruledRef(writer.state, question),
    });
    await gate.whileAssuming(writing);
    return undefined;
  }
}
