import type {
  AgentRuntime,
  Entry,
  EntryOf,
  Json,
  OperationOutcome,
  ToolCall,
  TurnEnd,
  TurnKind,
  Usage,
} from "@awf/core";
import { Charges, type CheckResult, listItems, type StepIndex } from "@awf/core/internal";

/** One try of a check. */
export interface CheckRun {
  /** Absent when `mustChange` is all that is asked. */
  readonly command?: string;
  readonly result: CheckResult;
  /** The end of what it printed, unless it passed. */
  readonly output?: string;
}

/** One prompt to a harness, and all that followed until it stopped. */
export interface TurnSummary {
  readonly agent: string;
  /** Counts the agent's turns in the whole run, from 1. */
  readonly turn: number;
  /** Why it was started. Only a `first` turn begins a task, or the reading of a message. */
  readonly kind: TurnKind;
  readonly label?: string;
  /** The key of the innermost item that it worked for. */
  readonly item?: string;
  readonly startedAt: number;
  /** This and `ending` are absent while it is under way. */
  readonly endedAt?: number;
  readonly ending?: TurnEnd["ending"];
  /** Why it did not complete. */
  readonly reason?: string;
  readonly usage?: Usage;
  /** The harness compacted the conversation during it. */
  readonly compacted?: true;
  /** Of the check that judged its result. */
  readonly checked?: CheckResult;
  /** How the task ended, if this was its last turn. */
  readonly outcome?: OperationOutcome["kind"];
}

/** What the record has of a turn, beyond its summary. */
export interface TurnDetails {
  readonly runtime?: AgentRuntime;
  /** The task's, as the workflow gave it. Absent when a message started the work. */
  readonly prompt?: string;
  /** The operator's `--message`, which followed the prompt. */
  readonly note?: string;
  /** The failed check that it was asked to fix. */
  readonly fixes?: CheckRun;
  /** Those that the agent was shown in it. */
  readonly messages: readonly { readonly from: string; readonly text: string }[];
  /** Of the workflow's own tools. */
  readonly toolCalls: readonly ToolCall[];
  /** What the agent handed back, whether or not that then passed its check. */
  readonly result?: { readonly value: Json };
  readonly check?: CheckRun;
  /** Why the task ended with no result, if this was its last turn. `login` is a command. */
  readonly failure?: { readonly reason: string; readonly login?: string };
}

export interface RecordedTurn {
  summary: TurnSummary;
  details: TurnDetails;
  /** As in the record, such as `coder:2`. */
  readonly id: string;
  readonly worktree?: string;
}

interface AgentHistory {
  count: number;
  runtime?: AgentRuntime;
  operation?: EntryOf<"operation-started">;
  /** Of its latest task. The turns that a message starts go with that. */
  step?: string;
  /** Of the open operation. */
  latest?: RecordedTurn;
}

/** A run's turns, in order of start. */
export function turnsOf(entries: readonly Entry[], steps: StepIndex): RecordedTurn[] {
  const history = new TurnHistory(new Map(listItems(steps).map(({ step, key }) => [step.id, key])));
  for (const entry of entries) history.add(entry);
  return history.turns;
}

/** Of `items`, which are keys by step id: the innermost around a step. */
export function itemAround(items: ReadonlyMap<string, string>, step = ""): string | undefined {
  const ids = [...step.matchAll(/\]\//g)].map(({ index }) => step.slice(0, index + 2));
  return ids.map((id) => items.get(id)).findLast((key) => key !== undefined);
}

class TurnHistory {
  readonly turns: RecordedTurn[] = [];
  readonly #items: ReadonlyMap<string, string>;
  readonly #charges = new Charges();
  readonly #agents = new Map<string, AgentHistory>();
  readonly #messages = new Map<string, TurnDetails["messages"][number]>();

  constructor(items: ReadonlyMap<string, string>) {
    this.#items = items;
  }

  add(entry: Entry): void {
    const charges = this.#charges.of(entry);
    if (entry.type === "attempt-ended") {
      const cutOff = { endedAt: entry.at, ending: "interrupted" } as const;
      for (const { agent, usage } of charges)
        amend(this.#agents.get(agent)?.latest, { ...cutOff, reason: "its process died", usage });
    }
    if (entry.type === "message" || entry.type === "word") {
      const from = entry.type === "word" ? "user" : entry.from;
      this.#messages.set(entry.id, { from, text: entry.text });
    }
    if (!("agent" in entry) || entry.agent === undefined) return;
    const agent = this.#agents.get(entry.agent) ?? { count: 0 };
    this.#agents.set(entry.agent, agent);
    switch (entry.type) {
      case "agent-opened":
      case "session-changed":
      case "handed-over":
        agent.runtime = entry.runtime;
        break;
      case "operation-started":
        agent.operation = entry;
        agent.step = entry.task?.step ?? agent.step;
        // A result whose check never ended is checked again, with no new turn.
        if (!entry.task?.unchecked) agent.latest = undefined;
        break;
      case "turn-started":
        agent.latest = this.#begin(entry, agent);
        this.turns.push(agent.latest);
        break;
      default:
        if (agent.latest) this.#follow(agent.latest, entry);
    }
  }

  #begin(entry: EntryOf<"turn-started">, agent: AgentHistory): RecordedTurn {
    const { turn: id, kind, worktree, at: startedAt } = entry;
    const { runtime, operation, step, latest } = agent;
    const { prompt, note } = operation?.task ?? {};
    const fixes = kind === "fix" ? latest?.details.check : undefined;
    const place = { label: operation?.label, item: itemAround(this.#items, step) };
    return {
      id,
      worktree,
      summary: { agent: entry.agent, turn: ++agent.count, kind, ...place, startedAt },
      details: { runtime, prompt, note, fixes, messages: this.#shown(entry), toolCalls: [] },
    };
  }

  #follow(turn: RecordedTurn, entry: Entry): void {
    const { messages, toolCalls } = turn.details;
    switch (entry.type) {
      case "messages-shown":
        amend(turn, {}, { messages: [...messages, ...this.#shown(entry)] });
        break;
      case "tool-called":
        amend(turn, {}, { toolCalls: [...toolCalls, entry.call] });
        break;
      case "result-accepted":
        amend(turn, {}, { result: { value: entry.value } });
        break;
      case "turn-ended": {
        const { at: endedAt, ending, reason, usage, compacted } = entry;
        amend(turn, { endedAt, ending, reason, usage, compacted });
        break;
      }
      case "check-ended": {
        const { command, result, output } = entry;
        amend(turn, { checked: result }, { check: { command, result, output } });
        break;
      }
      case "operation-ended": {
        const { outcome } = entry;
        const login = outcome.kind === "failed" ? outcome.login : undefined;
        const failure = "reason" in outcome ? { reason: outcome.reason, login } : undefined;
        amend(turn, { outcome: outcome.kind }, { failure });
        break;
      }
    }
  }

  #shown({ carries }: { readonly carries: readonly string[] }): TurnDetails["messages"] {
    return carries.flatMap((id) => this.#messages.get(id) ?? []);
  }
}

function amend(
  turn: RecordedTurn | undefined,
  summary: Partial<TurnSummary>,
  details?: Partial<TurnDetails>,
): void {
  if (!turn) return;
  turn.summary = { ...turn.summary, ...summary };
  if (details) turn.details = { ...turn.details, ...details };
}
