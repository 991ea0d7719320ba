import type { Refusal } from "@awf/core";
import { type Assumption, holding, refuse, separating } from "@awf/core/internal";
import type { LiveAgent } from "../agents/live-agent.ts";
import type { AttemptWriter } from "../attempt/writer.ts";
import { acrossAssumption, toolUnconfirmed } from "../prompts/assumptions.ts";
import type { Worktrees } from "../workspace/worktrees.ts";
import type { Gate } from "./gate.ts";

interface AgentRestrictionsDeps {
  readonly writer: AttemptWriter;
  readonly gate: Pick<Gate, "obstacle">;
  readonly worktrees: Pick<Worktrees, "containing">;
  /** The working directory of an agent that this attempt has opened. */
  cwdOf(agent: string): string | undefined;
}

/**
 * What an open assumption forbids an agent to do. A `wfa` command cannot wait, so it is refused.
 */
export class AgentRestrictions {
  readonly #deps: AgentRestrictionsDeps;

  constructor(deps: AgentRestrictionsDeps) {
    this.#deps = deps;
  }

  toolRefusal(live: LiveAgent, name: string): Refusal | undefined {
    const undoable = live.tools.get(name)?.undoable;
    const [held] = this.#holding(live, undoable ? "undoable" : "lasting");
    return held && refuse("unconfirmed", toolUnconfirmed(name, held));
  }

  /** `name` is what the agent calls `peer`. */
  messageRefusal({ key }: LiveAgent, peer: string, name: string): Refusal | undefined {
    const { state } = this.#deps.writer;
    if (!state.assumptions || !state.agents.has(peer)) return undefined;
    const [between] = separating(state, this.#worktreeOf(key), this.#worktreeOf(peer));
    return between && refuse("unconfirmed", acrossAssumption(name, between));
  }

  /** Why the agent could not be rewound to this point, if anything prevents that. */
  obstacle({ key, cwd, operation }: LiveAgent): string | undefined {
    const { writer, gate } = this.#deps;
    const { agents, questions } = writer.state;
    const own = this.#worktreeOf(key);
    const isInside = (agent: string): boolean => this.#worktreeOf(agent) === own;
    const crossing = [...questions.values()].find(
      ({ from, to }) => agents.has(from) && agents.has(to) && isInside(from) !== isInside(to),
    );
    if (crossing)
      return `${crossing.from} is waiting for a reply from ${crossing.to}, which could not be sent meanwhile.`;
    return operation && gate.obstacle(operation.scope, cwd);
  }

  /** Whether the agent's next turn would be paid for, only to be rewound. */
  isOverruled(live: LiveAgent): boolean {
    return this.#holding(live, "undoable").some(({ end }) => end?.kind === "overruled");
  }

  #holding({ key, operation }: LiveAgent, kind: "undoable" | "lasting"): Assumption[] {
    const { state } = this.#deps.writer;
    if (!state.assumptions || !operation) return [];
    return holding(state, { kind, path: operation.scope.home, servedIn: this.#worktreeOf(key) });
  }

  #worktreeOf(agent: string): string | undefined {
    const { writer, worktrees, cwdOf } = this.#deps;
    const cwd = cwdOf(agent);
    return cwd ? worktrees.containing(cwd)?.key : writer.state.agents.get(agent)?.worktree;
  }
}
