import { join } from "node:path";
import { asArray, asObject, followLines, type JsonObject, parseJsonLine } from "@awf/harness";
import { namesIn } from "@awf/harness/internal";
import type { BackgroundWork, NextMove } from "../background-work.ts";

const DAY_MS = 86_400_000;
const TURN_EVENTS: readonly unknown[] = ["task_started", "task_complete", "turn_aborted"];

/**
 * Tracks running sub-agents and commands from codex's session files, which codex calls rollouts.
 */
export class RolloutBackground {
  readonly #work: BackgroundWork;
  readonly #sessions: string;
  readonly #commands = new Set<string>();
  /**
   * Commands that exited since the last request. codex may list one as running just after its exit.
   */
  readonly #exited = new Set<string>();
  /** For each sub-agent, a reader of its file's new lines, once the file has been found. */
  readonly #agents = new Map<string, (() => string[]) | undefined>();

  /** `rollout` is the thread's own file, in `sessions/<year>/<month>/<day>`. */
  constructor(work: BackgroundWork, rollout: string) {
    this.#work = work;
    this.#sessions = join(rollout, "../../../..");
  }

  nextMove(): NextMove {
    return this.#work.nextMove([...this.#commands]);
  }

  /** Takes an entry of the thread's own file. */
  read(entry: JsonObject): void {
    const { type, item, state } = asObject(entry.payload) ?? {};
    if (type === "task_started") this.#work.turnStarted();
    if (type === "token_count") {
      this.#work.requestFinished();
      this.#exited.clear();
    }
    if (type === "item_completed") this.#readItem(asObject(item) ?? {});
    const sessions = asObject(asObject(asObject(state)?.command_sessions)?.sessions);
    // Each entry has only what has changed.
    for (const [id, session] of Object.entries(sessions ?? {})) {
      const status = asObject(session)?.status;
      if (status === "Running" && !this.#exited.has(id)) this.#commands.add(id);
      else if (session === null || status !== undefined) this.#commands.delete(id);
    }
  }

  /**
   * Reads new lines in the sub-agents' files. Only those show every way in which their turns end.
   */
  look(): void {
    for (const [thread, known] of this.#agents) {
      const newLines = known ?? this.#find(thread);
      this.#agents.set(thread, newLines);
      const events = (newLines?.() ?? []).map((line) => asObject(parseJsonLine(line)?.payload));
      // Skip the parent's turns, which may be copied at the start. Ids sort by time, so theirs are
      // lower.
      const last = events.findLast(
        (event) => TURN_EVENTS.includes(event?.type) && String(event?.turn_id ?? "") > thread,
      )?.type;
      if (last === "task_started") this.#work.agentStarted(thread);
      else if (last) this.#work.agentEnded(thread);
    }
  }

  #readItem(item: JsonObject): void {
    if (item.type === "CommandExecution" && typeof item.process_id === "string") {
      this.#exited.add(item.process_id);
      this.#commands.delete(item.process_id);
      this.#work.commandExited(item.process_id);
    }
    const isSpawn = item.kind === "started" || item.tool === "spawn_agent";
    const threads =
      item.type === "SubAgentActivity" ? [item.agent_thread_id] : item.receiver_thread_ids;
    for (const thread of asArray(threads).map(String)) {
      if (isSpawn) this.#work.agentSpawned(thread);
      if (!this.#agents.has(thread)) this.#agents.set(thread, undefined);
    }
  }

  #find(thread: string): (() => string[]) | undefined {
    // A thread's id begins with its creation time. Its folder is that day, in codex's time zone.
    const madeAt = Number.parseInt(thread.replace("-", "").slice(0, 12), 16) || 0;
    for (const time of [madeAt, madeAt - DAY_MS, madeAt + DAY_MS]) {
      const folder = join(this.#sessions, ...new Date(time).toISOString().slice(0, 10).split("-"));
      const name = namesIn(folder).find((each) => each.endsWith(`${thread}.jsonl`));
      if (name) return followLines(join(folder, name), "start");
    }
    return undefined;
  }
}
