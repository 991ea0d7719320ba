import type { AttemptWriter } from "./writer.ts";

/** The agents that a running step, tool, hook or check needs in order to finish. */
export class NeededAgents {
  readonly #writer: Pick<AttemptWriter, "state">;
  readonly #jobs = new Set<{ readonly agent: string }>();

  constructor(writer: Pick<AttemptWriter, "state">) {
    this.#writer = writer;
  }

  /** Notes that such a function has a job for the agent, until the returned function is called. */
  add(agent: string): () => void {
    const job = { agent };
    this.#jobs.add(job);
    return () => void this.#jobs.delete(job);
  }

  /** An agent that owes a reply to a needed one is needed too. */
  has(agent: string): boolean {
    const needed = new Set([...this.#jobs].map((job) => job.agent));
    for (const asker of needed) {
      for (const { from, to } of this.#writer.state.questions.values())
        if (from === asker) needed.add(to);
    }
    return needed.has(agent);
  }
}
