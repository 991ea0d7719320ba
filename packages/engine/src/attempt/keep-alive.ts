import { type Clock, messageOf } from "@awf/core";
import type { Activity } from "../scopes/activity.ts";
import type { Scope } from "../scopes/scope.ts";
import type { AttemptWriter } from "./writer.ts";

export interface KeepAlive {
  readonly windowMs: number;
  readonly onTimeout?: () => unknown;
}

interface KeepAliveWindowsDeps {
  readonly clock: Clock;
  readonly writer: AttemptWriter;
  readonly activity: Activity;
  readonly runScope: Scope;
}

/** The time after each turn in which an agent with `keepAlive` stops the run from parking. */
export class KeepAliveWindows {
  readonly #deps: KeepAliveWindowsDeps;
  /** For each agent, the function that cancels its window. */
  readonly #windows = new Map<string, () => void>();

  constructor(deps: KeepAliveWindowsDeps) {
    this.#deps = deps;
  }

  /** The keys of the agents whose window has not passed. */
  get agents(): string[] {
    return [...this.#windows.keys()];
  }

  restart(agent: string, { windowMs, onTimeout }: KeepAlive): void {
    const { clock, activity, writer, runScope } = this.#deps;
    if (runScope.end) return;
    const lapse = (): void => {
      this.#windows.delete(agent);
      if (!onTimeout || writer.state.agents.get(agent)?.turn !== undefined) return;
      activity
        .during("effect", () => runScope.aside(onTimeout))
        .catch((error) => {
          writer.submitInBackground({
            type: "log",
            message: `The \`onTimeout\` of ${agent} threw: ${messageOf(error)}`,
          });
        });
    };
    this.#windows.get(agent)?.();
    this.#windows.set(agent, clock.at(clock.now() + windowMs, lapse));
  }

  close(): void {
    for (const cancel of this.#windows.values()) cancel();
  }
}
