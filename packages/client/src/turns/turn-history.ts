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
import { Charges, type CheckResult, type StepIndex } from "@awf/core/internal";
import { itemAround, itemKeys } from "../runs/item-around.ts";

/** One try of a check. */
export interface CheckRun {
  /** The check's command. Absent if the task had only `mustChange`. */
  readonly command?: string;
  /** How the try ended. */
  readonly result: CheckResult;
  /** The end of the check's output, unless it passed. */
  readonly output?: string;
}

/** One turn: a prompt to an agent, and all that followed until the agent stopped. */
export interface TurnSummary {
  /** The agent's full key in the run. */
  readonly agent: string;
  /** The turn's number among all of that agent's turns in the run, from 1. */
  readonly turn: number;
  /** Why the turn started. Only a `first` turn begins a task, or the handling of a message. */
  readonly kind: TurnKind;
  /** The `label` that the workflow gave to `agent.run`. */
  readonly label?: string;
  /** The key of the innermost item of `wf.parallel` that the turn was for. */
  readonly item?: string;
  /** When the turn started, in milliseconds since the epoch. */
  readonly startedAt: number;
  /** When the turn ended. Absent while it is under way. */
  readonly endedAt?: number;
  /** How the turn ended. Absent while it is under way. */
  readonly ending?: TurnEnd["ending"];
  /** Why the turn did not complete. */
  readonly reason?: string;
  /** The turn's tokens and cost, once it has ended. */
  readonly usage?: Usage;
  /** Present if the harness compacted the conversation during the turn. */
  readonly compacted?: true;
  /** The result of the check that followed the turn, if any. */
  readonly checked?: CheckResult;
  /** How the task ended, if this was its last turn. */
  readonly outcome?: OperationOutcome["kind"];
}

/** What the record has of a turn, beyond its summary. */
export interface TurnDetails {
  /** The harness and model that ran the turn. */
  readonly runtime?: AgentRuntime;
  /** The task's prompt, as the workflow gave it. Absent if a message started the work. */
  readonly prompt?: string;
  /** The `--message` of a retry, which followed the prompt. */
  readonly note?: string;
  /** The failed check that the agent was asked to fix. */
  readonly fixes?: CheckRun;
  /** The messages that the agent was shown in this turn. */
  readonly messages: readonly {
    /** The sender's key, or `user`. */
    readonly from: string;
    /** The message. */
    readonly text: string;
  }[];
  /** The agent's calls to the workflow's own tools. */
  readonly toolCalls: readonly ToolCall[];
  /** What the agent handed back, whether or not that then passed its check. */
  readonly result?: {
    /** The result, as JSON. */
    readonly value: Json;
  };
  /** The check of this turn's result. */
  readonly check?: CheckRun;
  /** Why the task ended with no result, if this was its last turn. */
  readonly failure?: {
    /** What went wrong, in words for a person. */
    readonly reason: string;
    /** The command to run to log in, if a missing login was the cause. */
    readonly login?: string;
  };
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
  /**
   * The step of the agent's latest task. Turns that a message starts count towards that step's
   * item.
   */
  step?: string;
  /** The latest turn of the open operation. */
  latest?: RecordedTurn;
}

/** A run's turns, in order of start. */
export function turnsOf(entries: readonly Entry[], steps: StepIndex): RecordedTurn[] {
  const history = new TurnHistory(itemKeys(steps));
  for (const entry of entries) history.add(entry);
  return history.turns;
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
