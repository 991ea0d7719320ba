import type { AttemptStart, Entry } from "@awf/core";
import { isHarnessError } from "@awf/harness";
import type { AttemptWriter } from "../attempt/writer.ts";
import { recap } from "../prompts/recap.ts";
import type { Replay } from "../replay/replay.ts";
import { agentIn, type LiveAgent, runtimeOf } from "./live-agent.ts";

interface SessionRecoveryDeps {
  readonly writer: AttemptWriter;
  readonly replay: Replay;
  /** The run's whole record, read afresh. */
  entries(): Promise<Entry[]>;
}

/** Makes up for what an agent's session loses when the run moves, or is replayed. */
export class SessionRecovery {
  readonly #deps: SessionRecoveryDeps;

  constructor(deps: SessionRecoveryDeps) {
    this.#deps = deps;
  }

  /**
   * The harness does not have the agent's session. If the run has moved since that was last used,
   * this records the loss, so that the next turn starts another. Elsewhere a loss stays a failure.
   */
  async giveUpMovedSession(live: LiveAgent): Promise<boolean> {
    const on = await this.leftSessionIn(live);
    if (on === undefined) return false;
    await this.#deps.writer.submitOrThrow({ type: "session-lost", agent: live.key, on });
    return true;
  }

  /** The machine or the project's folder where the session was last used, if the run has left that. */
  async leftSessionIn({ key }: LiveAgent): Promise<string | undefined> {
    const { writer } = this.#deps;
    const { start } = writer.state;
    if (!start || !agentIn(writer.state, key).session) return undefined;
    const used = lastUsedIn(await this.#deps.entries(), key, writer.attempt);
    if (!used) return undefined;
    if (machineOf(used) !== machineOf(start)) return machineOf(used);
    return used.launch.cwd === start.launch.cwd ? undefined : used.launch.cwd;
  }

  /** Throws `error` again, unless it says that the session stayed behind in a move. */
  async unlessMoved(live: LiveAgent, error: unknown): Promise<undefined> {
    if (isHarnessError(error) && error.failure.sessionLost && (await this.giveUpMovedSession(live)))
      return;
    throw error;
  }

  /** What the first turn of such a new session is told of the old one. */
  async recapFor(live: LiveAgent): Promise<string | undefined> {
    const { sessionLost, instructed, operation } = agentIn(this.#deps.writer.state, live.key);
    if (!sessionLost || instructed) return undefined;
    return recap(await this.#deps.entries(), live.key, operation?.id);
  }

  /** Does again a `set` that was made in a finished stage, step or batch, which no replay reaches. */
  async restoreSwitch({ key, driver, runtimes, closed }: LiveAgent): Promise<void> {
    const { writer, replay } = this.#deps;
    const last = replay.totals.switchOf(key);
    if (!last || last.runtime.harness !== driver.runtime.harness || !replay.skips(last.step))
      return;
    const { model = driver.runtime.model, effort = driver.runtime.effort } = last.runtime;
    if (model === driver.runtime.model && effort === driver.runtime.effort) return;
    await driver.set({ model, effort });
    if (!closed.aborted)
      await writer.submitOrThrow({
        type: "open-agent",
        agent: key,
        runtime: runtimeOf(runtimes.current),
      });
  }
}

/** In this attempt only a turn that was heard counts, since the one that found the loss is recorded too. */
function lastUsedIn(
  entries: readonly Entry[],
  agent: string,
  attempt: number,
): AttemptStart | undefined {
  let started: (AttemptStart & { readonly attempt: number }) | undefined;
  let used: AttemptStart | undefined;
  for (const entry of entries) {
    if (entry.type === "attempt-started") started = entry;
    if (!started || !("agent" in entry) || entry.agent !== agent) continue;
    const earlier = started.attempt < attempt && "session" in entry && entry.session !== undefined;
    if (earlier || (entry.type === "turn-ended" && entry.heard)) used = started;
  }
  return used;
}

function machineOf({ launch, process }: AttemptStart): string | undefined {
  return launch.remote?.worker ?? process?.host;
}
