import type { CommandOf } from "@awf/core";
import type { AttemptWriter } from "../attempt/writer.ts";
import type { Branch } from "../scopes/branch.ts";
import type { Policy } from "./policy.ts";
import type { Progress } from "./progress.ts";

export type Dismissal = CommandOf<"close-agent" | "release">;

interface DismissalsDeps {
  readonly writer: AttemptWriter;
  readonly progress: Progress;
  readonly policy: Policy;
}

/**
 * Closes agents and releases participants, which ends their open questions. A `finally` block may do
 * that while the code unwinds towards a mismatch. So if a question is still open, the dismissal waits
 * until the code has caught up.
 */
export class Dismissals {
  readonly #deps: DismissalsDeps;
  /** Dismissals that wait for a rewound item to catch up. The attempt as a whole already has. */
  readonly #waiting = new Map<Dismissal, Branch>();

  constructor(deps: DismissalsDeps) {
    this.#deps = deps;
  }

  async dismiss(branch: Branch, command: Dismissal): Promise<void> {
    const { writer, progress, policy } = this.#deps;
    const key = command.type === "release" ? command.participant : command.agent;
    const { questions, requests } = writer.state;
    const inUse =
      requests.has(key) || [...questions.values()].some((it) => [it.from, it.to].includes(key));
    const ahead = inUse && progress.ahead(branch);
    if (ahead && progress.isKept(ahead)) this.#waiting.set(command, branch);
    else if (policy.isHeld || ahead) policy.record(command);
    else await writer.submitOrThrow(command);
  }

  /** Records the waiting dismissals whose branches have caught up. Call when a result is handed back. */
  recordCaughtUp(): void {
    const { progress, policy } = this.#deps;
    for (const [command, branch] of this.#waiting) {
      if (!branch.isRewound && (policy.isHeld || progress.ahead(branch))) continue;
      this.#waiting.delete(command);
      if (!branch.isRewound) policy.record(command);
    }
  }
}
