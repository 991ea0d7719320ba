import type { AttemptStart, Entry } from "@awf/core";
import { isHarnessError } from "@awf/harness";
import type { AttemptWriter } from "../attempt/writer.ts";
import { recap } from "../prompts/recap.ts";
import type { Replay } from "../replay/replay.ts";
import { agentIn, type LiveAgent, runtimeOf } from "./live-agent.ts";

type Loss = Omit<Extract<Entry, { type: "session-lost" }>, "agent" | "at">;

interface SessionRecoveryDeps {
  readonly writer: AttemptWriter;
  readonly replay: Replay;
  /** The run was held for a lost session, and the operator has asked it to go on. */
  readonly replacesLostSessions: boolean;
  entriesAfter(position: number): Promise<Entry[]>;
}

/**
 * Repairs an agent's session after it was deleted, the run has moved, or a replay skipped a `set`.
 */
export class SessionRecovery {
  readonly #deps: SessionRecoveryDeps;
  /** The entries read so far. Replacing a session needs the record up to three times. */
  #known: readonly Entry[] = [];

  constructor(deps: SessionRecoveryDeps) {
    this.#deps = deps;
  }

  /**
   * Call when the harness does not have the agent's session. If a new session may replace it,
   * records the loss and returns true. The next turn then starts the new session.
   */
  async giveUpSession(live: LiveAgent): Promise<boolean> {
    const loss = await this.acceptedLossOf(live);
    if (loss) await this.#deps.writer.submitOrThrow({ ...loss, agent: live.key });
    return loss !== undefined;
  }

  /**
   * The entry for the lost session, if a new session may replace it. A loss is expected when the
   * run has moved. Any other loss may come from a wrong setting, so the operator must accept it.
   */
  async acceptedLossOf({ key }: LiveAgent): Promise<Loss | undefined> {
    const { writer, replacesLostSessions } = this.#deps;
    const { start } = writer.state;
    if (!start || !agentIn(writer.state, key).session) return undefined;
    const used = lastUsedIn(await this.#entries(), key, writer.attempt) ?? start;
    const type = "session-lost";
    const on = machineOf(used) ?? used.launch.cwd;
    if (machineOf(used) !== machineOf(start)) return { type, on };
    if (used.launch.cwd !== start.launch.cwd) return { type, on: used.launch.cwd };
    return replacesLostSessions ? { type, on, deleted: true } : undefined;
  }

  /** Rethrows `error`, unless it reports a lost session that a new one may replace. */
  async unlessGivenUp(live: LiveAgent, error: unknown): Promise<undefined> {
    if (isHarnessError(error) && error.failure.sessionLost && (await this.giveUpSession(live)))
      return;
    throw error;
  }

  /**
   * If `original` has lost its session, marks `copy` so that it too gets a recap of the
   * conversation.
   */
  async inheritLoss(original: LiveAgent, copy: LiveAgent): Promise<void> {
    const { writer } = this.#deps;
    const { sessionLost, heard } = agentIn(writer.state, original.key);
    if (!sessionLost || heard) return;
    const on = writer.state.start?.launch.cwd ?? "";
    await writer.submitOrThrow({
      type: "session-lost",
      agent: copy.key,
      on,
      deleted: true,
      of: original.key,
    });
  }

  /** The recap of a lost session, for the first turn of the session that replaces it. */
  async recapFor({ key }: LiveAgent): Promise<string | undefined> {
    const { sessionLost, instructed, operation } = agentIn(this.#deps.writer.state, key);
    if (!sessionLost || instructed) return undefined;
    const entries = await this.#entries();
    // The recap is the last use, and a long record should not stay in memory.
    this.#known = [];
    const at = entries.findLastIndex(
      (entry) =>
        (entry.type === "session-lost" || entry.type === "handed-over") && entry.agent === key,
    );
    const loss = entries[at];
    return loss?.type === "session-lost" && loss.of !== undefined
      ? recap(entries.slice(0, at), loss.of)
      : recap(entries, key, operation?.id);
  }

  /** Repeats an `agent.set` that replay skips because its stage, step or pass has finished. */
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

  /** The run's whole record. Reads only the entries that are not known yet. */
  async #entries(): Promise<readonly Entry[]> {
    const known = this.#known;
    this.#known = known.concat(await this.#deps.entriesAfter(known.length));
    return this.#known;
  }
}

/**
 * The attempt that last used the agent's session. In the current attempt, only a turn that the
 * model heard counts, because the turn that found the session missing is recorded too.
 */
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
