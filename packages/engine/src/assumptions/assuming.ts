import type { Clock, OpenQuestion, RunState } from "@awf/core";
import { assumableQuestions, assumingBranch } from "@awf/core/internal";
import { overruledRef } from "@awf/git/internal";
import { agentIn, type LiveAgent } from "../agents/live-agent.ts";
import type { AttemptWriter } from "../attempt/writer.ts";
import { linkedTo, OVER, sleepUntil } from "../scopes/signals.ts";
import type { Checkpoints } from "../workspace/checkpoints.ts";
import type { Worktrees } from "../workspace/worktrees.ts";

interface AssumingDeps {
  readonly clock: Clock;
  readonly writer: AttemptWriter;
  readonly worktrees: Pick<Worktrees, "containing">;
  readonly checkpoints: Pick<Checkpoints, "saveNow">;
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
    if (!signal.aborted && !isOver(writer.state)) await this.#assume(live, question);
  }

  async #assume({ key: agent, cwd }: LiveAgent, { id: question }: OpenQuestion): Promise<void> {
    const { writer, worktrees, checkpoints } = this.#deps;
    const step = agentIn(writer.state, agent).operation?.task?.step;
    const worktree = worktrees.containing(cwd)?.key;
    if (step === undefined || worktree === undefined)
      throw new Error(`${agent} cannot go on with an assumption outside a worktree.`);
    const checkpoint = await checkpoints.saveNow(worktree);
    await writer.submit({
      type: "assume",
      ...{ agent, question, step, worktree, checkpoint },
      branch: assumingBranch(step),
      ref: checkpoint && overruledRef(writer.state, question),
    });
  }
}
