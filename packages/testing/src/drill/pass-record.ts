import type { AppendResult, Change, Entry, EntryOf, Json } from "@awf/core";
import { isOpenWait, LOOP, parseStepId, StepIndex, stageStep } from "@awf/core/internal";
import { MemoryStore } from "../memory-store.ts";

/** What an agent is doing, in terms that every pass shares. */
export interface AgentWork {
  /** The step of the agent's `agent.run`. Absent if a message started the operation. */
  readonly step?: string;
  /** Each failed turn moves on to the next entry of a list. */
  failures: number;
  /** The agent's latest prompt was a nudge, or resumed a nudge that a crash interrupted. */
  nudged: boolean;
}

/** One pass's record, which takes note of each entry as it is stored. */
export class PassRecord extends MemoryStore {
  readonly entries: Entry[] = [];
  /** The ids of the steps that have ended, in that order. */
  readonly ended: string[] = [];
  /** By step id, since `steps` forgets the passes of the event loop. */
  readonly values: Map<string, Json | undefined> = new Map();
  /** By `checkId`. */
  readonly verdicts: Map<string, EntryOf<"check-ended">> = new Map();
  /** By the id of each turn, its agent. */
  readonly agentsOfTurns: Map<string, string> = new Map();
  /** The turn that the drill made fail, which no script played. */
  limitedTurn: string | undefined;
  readonly #work = new Map<string, AgentWork>();
  readonly #messages = new Map<string, string>();
  readonly #repeats = new Map<string, number>();
  readonly #asked = new Map<string, string>();
  readonly #settled: string[] = [];

  override async append(change: Change): Promise<AppendResult> {
    const result = await super.append(change);
    if (result.kind === "appended") for (const entry of change.entries) this.#add(entry);
    return result;
  }

  workOf(agent: string): AgentWork {
    return this.#work.get(agent) ?? { failures: 0, nudged: false };
  }

  /** Folds every entry at each call. Only a pass that has found something needs it. */
  get steps(): StepIndex {
    return StepIndex.of(this.entries);
  }

  /** The ids of the steps that were waiting when the record had `count` entries. */
  waitsAfter(count: number): string[] {
    const entries = this.entries.slice(0, count);
    const steps = StepIndex.of(entries);
    const open = steps.all().filter((it) => isOpenWait(it) || (it.kind === "turn" && !it.end));
    const assumptions = openAssumptionsIn(entries);
    const ids = new Set([...open.map(({ id }) => id), ...assumptions.map(({ step }) => step)]);
    return ids.size === 0 && steps.get(LOOP) ? [LOOP] : [...ids];
  }

  /** Each name and value that the function of `step` gave to `wf.state`, in order. */
  statesSetIn(step: string): [name: string, value: Json][] {
    return [...this.values].flatMap(([id, value = null]): [string, Json][] => {
      if (!id.startsWith(`${step}/`)) return [];
      const { kind, name = "" } = parseStepId(id);
      return kind === "state" ? [[name, value]] : [];
    });
  }

  /** Names one try of the check on what the agent is doing. */
  checkId(agent: string, count: number): string {
    return `${this.workOf(agent).step} ${count}`;
  }

  /** A message's own id has its attempt's number in it, so it differs between passes. */
  messageName(id: string): string {
    return this.#messages.get(id) ?? id;
  }

  /** The text of each question to the user that has been answered, or has met nobody. */
  get settledQuestions(): readonly string[] {
    return this.#settled;
  }

  /** `name`, numbered by how often it has come in this pass. */
  numbered(...name: string[]): string {
    const key = JSON.stringify(name);
    const count = (this.#repeats.get(key) ?? 0) + 1;
    this.#repeats.set(key, count);
    return `${key} ${count}`;
  }

  #add(entry: Entry): void {
    this.entries.push(entry);
    const ended = this.#endedBy(entry);
    if (ended !== undefined) this.ended.push(ended);
    switch (entry.type) {
      case "step-ended":
        if (!entry.error) this.values.set(entry.step, entry.value);
        break;
      case "operation-started":
        this.#work.set(entry.agent, { step: entry.task?.step, failures: 0, nudged: false });
        break;
      case "turn-started":
        this.agentsOfTurns.set(entry.turn, entry.agent);
        if (entry.kind !== "recovery" && entry.kind !== "resumed")
          this.workOf(entry.agent).nudged = entry.kind === "nudge";
        break;
      case "turn-ended":
        if (entry.ending === "failed" && entry.turn !== this.limitedTurn)
          this.workOf(entry.agent).failures++;
        break;
      case "check-ended":
        this.verdicts.set(this.checkId(entry.agent, entry.try), entry);
        break;
      case "message":
        this.#messages.set(entry.id, this.numbered("sent", entry.from, entry.to, entry.text));
        break;
      case "asked":
        this.#asked.set(entry.id, entry.text);
        break;
      case "ask-ended":
        if (entry.end.kind !== "withdrawn") this.#settled.push(this.#asked.get(entry.id) ?? "");
        break;
    }
  }

  #endedBy(entry: Entry): string | undefined {
    switch (entry.type) {
      case "step-ended":
      case "race-won":
      case "call-ended":
        return entry.step;
      case "stage-ended":
        return stageStep(entry.stage);
      case "item-ended":
        return entry.branch;
      case "batch-acknowledged":
        return LOOP;
      case "operation-ended":
        return this.workOf(entry.agent).step;
      default:
        return undefined;
    }
  }
}

/** The assumptions that wait for a confirmation. */
export function openAssumptionsIn(entries: readonly Entry[]): EntryOf<"assumed">[] {
  const ended = entries.flatMap((it) => (it.type === "assumption-ended" ? it.id : []));
  return entries.flatMap((it) => (it.type === "assumed" && !ended.includes(it.id) ? it : []));
}
