import {
  type AgentState,
  addUsage,
  type Entry,
  type Item,
  NO_USAGE,
  type OperationOutcome,
  type RunState,
  Timeline,
  type Usage,
} from "@awf/core";
import {
  Charges,
  CommandHistory,
  itemsOf,
  peerStateOf,
  pendingWaits,
  StepIndex,
} from "@awf/core/internal";
import { oneLine } from "./fit-text.ts";

export type Standing = "asking" | "working" | "waiting" | "failed" | "done" | "idle";

export interface AgentRow {
  readonly key: string;
  readonly standing: Standing;
  /** The standing, or the outcome that led to it. */
  readonly word: string;
  readonly runtime: string;
  /** In all of its operations. Absent before the first. */
  readonly ms?: number;
  /** In every attempt, as the run's total is. */
  readonly usage: Usage;
  readonly latest: string;
}

interface Tally {
  spentMs?: number;
  since?: number;
  usage: Usage;
  outcome?: OperationOutcome["kind"];
  latest: string;
}

/** More than any row has room for. */
const LATEST_LENGTH = 300;

/** What the view shows of stages, items and agents, gathered from the entries and from their activity. */
export class Board {
  readonly timeline: Timeline = new Timeline();
  readonly commands: CommandHistory = new CommandHistory();
  readonly #tallies = new Map<string, Tally>();
  readonly #charges = new Charges();
  readonly #steps = new StepIndex();
  /** Until the next entry. Agents' activity draws far more frames than entries do. */
  #items: readonly Item[] | undefined;

  /** Takes in an entry of an earlier attempt, whose items and usage this one goes on with. */
  recall(entry: Entry): void {
    this.#steps.add(entry);
    this.#items = undefined;
    for (const { agent, usage } of this.#charges.of(entry)) {
      const tally = this.#tally(agent);
      tally.usage = addUsage(tally.usage, usage);
    }
  }

  add(entry: Entry): void {
    this.recall(entry);
    this.timeline.add(entry);
    this.commands.add(entry);
    if (entry.type === "operation-started") {
      this.#tally(entry.agent).since = entry.at;
      const { cause, label, task } = entry;
      const about = cause ? `reads a message from ${cause.message.from}` : (label ?? task?.prompt);
      this.hear(entry.agent, about ?? "");
    } else if (entry.type === "asked" || (entry.type === "message" && entry.asks)) {
      this.hear(entry.from, entry.text);
    } else if (entry.type === "operation-ended") {
      const tally = this.#tally(entry.agent);
      tally.spentMs = timeOf(tally, entry.at);
      tally.since = undefined;
      tally.outcome = entry.outcome.kind;
      if ("reason" in entry.outcome) this.hear(entry.agent, entry.outcome.reason);
    }
  }

  hear(agent: string, text: string): void {
    const latest = oneLine(text.trimStart().slice(0, LATEST_LENGTH).replace(/\s+/g, " ")).trim();
    if (latest !== "") this.#tally(agent).latest = latest;
  }

  /** In the order that they were opened. `asking` holds those with a question for the person. */
  rows(state: RunState, asking: ReadonlySet<string>, now: number): AgentRow[] {
    return [...state.agents.values()].map((agent) => {
      const { key, runtime } = agent;
      const tally = this.#tally(key);
      const standing = asking.has(key) ? "asking" : standingOf(state, agent, tally);
      const peers = pendingWaits(agent).map(({ peer }) => peer);
      return {
        key,
        standing,
        word: standing === "failed" ? (tally.outcome ?? standing) : standing,
        runtime: oneLine(runtime.model ?? runtime.harness),
        ms: timeOf(tally, now),
        usage: tally.usage,
        latest: standing === "waiting" ? `for ${peers.join(", ")}` : tally.latest,
      };
    });
  }

  items(state: RunState): readonly Item[] {
    this.#items ??= itemsOf(this.#steps, state);
    return this.#items;
  }

  #tally(agent: string): Tally {
    const tally = this.#tallies.get(agent) ?? { usage: NO_USAGE, latest: "" };
    this.#tallies.set(agent, tally);
    return tally;
  }
}

function timeOf({ spentMs, since }: Tally, now: number): number | undefined {
  return since === undefined ? spentMs : (spentMs ?? 0) + now - since;
}

function standingOf(state: RunState, agent: AgentState, { outcome }: Tally): Standing {
  const peerState = peerStateOf(state, agent.key);
  if (peerState === "working") return "working";
  if (peerState === "awaiting") return "waiting";
  if (outcome === undefined) return "idle";
  return outcome === "answered" || outcome === "done" ? "done" : "failed";
}
