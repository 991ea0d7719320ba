import type { Json } from "@awf/core";
import type { Briefing } from "@awf/engine";
import type { AgentScript, MessageScript, Scripts } from "./answers.ts";
import { ScriptBook } from "./script-book.ts";
import type { OpenedAgent, PromptRecord, TurnRecord } from "./turn.ts";

type Counts = { agents: number; messages: number };

/** How far one agent has got with its scripts. */
type Position = {
  readonly turns: Counts;
  readonly taken: Counts;
  /** The operation under way, and the list index that its task and each of its messages got. */
  current?: { operation: string; n: number; indexes: Record<string, number> };
  /** By question: the list index of the task that went on with an assumption. */
  assumedIn?: Record<string, number>;
};

/** The scripts for one operation. Asking again gives the same entry, in a later attempt too. */
export interface OperationScripts {
  readonly n: number;
  readonly hasMessageScript: boolean;
  task(): AgentScript;
  message(id: string): MessageScript;
}

/**
 * The agents' scripts, and how far each agent has got in its lists. A test keeps one of these for
 * all its attempts. In a rehearsal each attempt is a new process, so the positions go in the
 * record.
 */
export class AgentScripts {
  readonly turns: TurnRecord[] = [];
  readonly prompts: PromptRecord[] = [];
  readonly opened: Map<string, OpenedAgent> = new Map();
  readonly #agents: ScriptBook<AgentScript>;
  readonly #messages: ScriptBook<MessageScript>;
  readonly #lasts: "test" | "attempt";
  readonly #positions = new Map<string, Position>();

  constructor(scripts: Scripts, lasts: "test" | "attempt") {
    this.#agents = new ScriptBook("agents", scripts.agents);
    this.#messages = new ScriptBook("messages", scripts.messages);
    this.#lasts = lasts;
  }

  /** What to keep with the agent's session, for `recall`. */
  memo(key: string): Json | undefined {
    return this.#lasts === "attempt" ? structuredClone(this.#positions.get(key)) : undefined;
  }

  recall(key: string, memo: Json | undefined): void {
    if (memo && !this.#positions.has(key))
      this.#positions.set(key, structuredClone(memo) as Position);
  }

  scriptsFor(key: string, briefing: Briefing): OperationScripts {
    const position = this.#positions.get(key) ?? this.#firstPosition(briefing);
    this.#positions.set(key, position);
    if (position.current?.operation !== briefing.operation) {
      const n = ++position.turns[briefing.task ? "agents" : "messages"];
      position.current = { operation: briefing.operation, n, indexes: {} };
    }
    const { n, indexes } = position.current;
    // An overruled script runs again, rather than the next in its list.
    const again = position.assumedIn?.[briefing.progress?.task?.overruled?.id ?? ""];
    if (again !== undefined) indexes.task ??= again;
    const indexOf = (list: keyof Counts, slot: string): number => {
      indexes[slot] ??= position.taken[list]++;
      return indexes[slot];
    };
    for (const { question } of briefing.assumed ?? [])
      position.assumedIn = { ...position.assumedIn, [question]: indexOf("agents", "task") };
    return {
      n,
      hasMessageScript: this.#messages.has(key),
      task: () => this.#agents.entry(key, indexOf("agents", "task")),
      message: (id) => this.#messages.entry(key, indexOf("messages", id)),
    };
  }

  /** Makes the agent's next turn take the next script, even in the same operation. */
  moveOn(key: string): void {
    delete this.#positions.get(key)?.current;
  }

  leftOver(): string[] {
    const taken = (list: keyof Counts): Map<string, number> =>
      new Map([...this.#positions].map(([key, position]) => [key, position.taken[list]]));
    return [
      ...this.#agents.leftOver(taken("agents")),
      ...this.#messages.leftOver(taken("messages")),
    ];
  }

  /** A test's lists are for its own turns, and a rehearsal's are for the whole run. */
  #firstPosition({ task, taskNumber, operationNumber, progress }: Briefing): Position {
    const agents = task ? taskNumber - 1 : taskNumber;
    const turns = { agents, messages: operationNumber - 1 - agents };
    if (this.#lasts === "test") return { turns, taken: { agents: 0, messages: 0 } };
    // A session that has only met usage limits is not resumed, so it has no memo of the scripts
    // used.
    const taken = { ...turns };
    taken[task ? "agents" : "messages"] += progress?.limitsInARow ?? 0;
    return { turns, taken };
  }
}
