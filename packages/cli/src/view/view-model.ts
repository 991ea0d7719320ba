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
import { CELL_LENGTH, oneLine } from "./fit-text.ts";

export type AgentStatus = "asking" | "working" | "waiting" | "failed" | "done" | "idle";

export interface AgentRow {
  readonly key: string;
  readonly status: AgentStatus;
  /** The status to show, or for a failed agent the outcome of its last operation. */
  readonly word: string;
  readonly runtime: string;
  /** The time spent in all of the agent's operations. Absent before the first. */
  readonly ms?: number;
  /** The agent's usage in every attempt, to match the run's total. */
  readonly usage: Usage;
  readonly latest: string;
}

interface AgentTotals {
  spentMs?: number;
  since?: number;
  usage: Usage;
  outcome?: OperationOutcome["kind"];
  latest: string;
}

/** What the view shows of stages, items and agents, gathered from the entries and from their activity. */
export class ViewModel {
  readonly timeline: Timeline = new Timeline();
  readonly commands: CommandHistory = new CommandHistory();
  readonly #totalsByAgent = new Map<string, AgentTotals>();
  readonly #charges = new Charges();
  readonly #steps = new StepIndex();
  /**
   * Cached until the next entry, because agents' activity causes far more frames than entries do.
   */
  #items: readonly Item[] | undefined;

  /** Adds an entry of an earlier attempt. It counts only towards the items and the usage. */
  recall(entry: Entry): void {
    this.#steps.add(entry);
    this.#items = undefined;
    for (const { agent, usage } of this.#charges.of(entry)) {
      const totals = this.#totals(agent);
      totals.usage = addUsage(totals.usage, usage);
    }
  }

  add(entry: Entry): void {
    this.recall(entry);
    this.timeline.add(entry);
    this.commands.add(entry);
    if (entry.type === "operation-started") {
      this.#totals(entry.agent).since = entry.at;
      const { cause, label, task } = entry;
      const about = cause ? `reads a message from ${cause.message.from}` : (label ?? task?.prompt);
      this.setLatest(entry.agent, about ?? "");
    } else if (entry.type === "asked" || (entry.type === "message" && entry.asks)) {
      this.setLatest(entry.from, entry.text);
    } else if (entry.type === "operation-ended") {
      const totals = this.#totals(entry.agent);
      totals.spentMs = timeOf(totals, entry.at);
      totals.since = undefined;
      totals.outcome = entry.outcome.kind;
      if ("reason" in entry.outcome) this.setLatest(entry.agent, entry.outcome.reason);
    }
  }

  setLatest(agent: string, text: string): void {
    const latest = oneLine(text.trimStart().slice(0, CELL_LENGTH).replace(/\s+/g, " ")).trim();
    if (latest !== "") this.#totals(agent).latest = latest;
  }

  /**
   * The agents, in the order they were opened. `asking` names those with a question for the
   * operator.
   */
  rows(state: RunState, asking: ReadonlySet<string>, now: number): AgentRow[] {
    return [...state.agents.values()].map((agent) => {
      const { key, runtime } = agent;
      const totals = this.#totals(key);
      const status = asking.has(key) ? "asking" : statusOf(state, agent, totals);
      const peers = pendingWaits(agent).map(({ peer }) => peer);
      return {
        key,
        status,
        word: status === "failed" ? (totals.outcome ?? status) : status,
        runtime: oneLine(runtime.model ?? runtime.harness),
        ms: timeOf(totals, now),
        usage: totals.usage,
        latest: status === "waiting" ? `for ${peers.join(", ")}` : totals.latest,
      };
    });
  }

  items(state: RunState): readonly Item[] {
    this.#items ??= itemsOf(this.#steps, state);
    return this.#items;
  }

  #totals(agent: string): AgentTotals {
    const totals = this.#totalsByAgent.get(agent) ?? { usage: NO_USAGE, latest: "" };
    this.#totalsByAgent.set(agent, totals);
    return totals;
  }
}

function timeOf({ spentMs, since }: AgentTotals, now: number): number | undefined {
  return since === undefined ? spentMs : (spentMs ?? 0) + now - since;
}

function statusOf(state: RunState, agent: AgentState, { outcome }: AgentTotals): AgentStatus {
  const peerState = peerStateOf(state, agent.key);
  if (peerState === "working") return "working";
  if (peerState === "awaiting") return "waiting";
  if (outcome === undefined) return "idle";
  return outcome === "answered" || outcome === "done" ? "done" : "failed";
}
