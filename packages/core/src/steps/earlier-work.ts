import type { Overruled } from "../assumptions/assumption.ts";
import type { Entry, Rewind, Task } from "../entries.ts";
import type { Json } from "../values/json.ts";
import { isReplayed, movedId } from "./step-id.ts";

/** What a redone task inherits from its previous try. */
export interface Inheritance {
  /**
   * The git tree that `mustChange` compared against last time, so that the changes made then still
   * count.
   */
  readonly from?: string;
  /** A result whose check was cut off, so that only the check is left to do. */
  readonly unchecked?: { readonly value: Json };
}

interface EarlierTask {
  readonly hash: string;
  readonly from?: string;
  changedNothing?: boolean;
  unchecked?: Inheritance["unchecked"];
}

/**
 * Remembers, by step, what a redone task needs from its earlier checks and overrulings. Feed it the
 * entries in order.
 */
export class EarlierWork {
  private readonly byStep = new Map<string, EarlierTask>();
  private readonly byAgent = new Map<string, EarlierTask>();
  private readonly overruled = new Map<string, Overruled>();
  /** By agent: the step of its current operation, if that operation was told of an overruling. */
  private readonly told = new Map<string, string>();

  /**
   * The overruling to tell each try of the step until one is answered, so that a failure cannot
   * lose the person's answer.
   */
  overrulingOf(step: string): Overruled | undefined {
    return this.overruled.get(step);
  }

  /** A task inherits nothing if its prompt or schema has changed. */
  of({ step, hash }: Pick<Task, "step" | "hash">): Inheritance {
    const given = this.byStep.get(step);
    if (given?.hash !== hash) return {};
    // If the last try changed nothing, any difference from that tree is someone else's work.
    const from = given.changedNothing && !given.unchecked ? undefined : given.from;
    return { from, unchecked: given.unchecked };
  }

  add(entry: Entry): void {
    if (entry.type === "operation-started") this.#begin(entry.agent, entry.task);
    if (entry.type === "attempt-started" && entry.how === "redo") this.overruled.clear();
    if (entry.type === "rewound") {
      this.#overrule(entry);
      for (const given of entry.steps.flatMap((id) => this.byStep.get(id) ?? []))
        given.unchecked = undefined;
      // A rewound step's operation may still be open. Its later end must not be inherited.
      for (const [agent, given] of this.byAgent)
        if (entry.steps.some((id) => this.byStep.get(id) === given)) this.byAgent.delete(agent);
    }
    if (entry.type === "check-ended") {
      const given = this.byAgent.get(entry.agent);
      if (given) given.changedNothing = entry.result === "unchanged";
    }
    if (entry.type === "operation-ended") {
      const given = this.byAgent.get(entry.agent);
      if (given) given.unchecked = entry.unchecked;
      this.byAgent.delete(entry.agent);
      const told = this.told.get(entry.agent);
      if (told !== undefined && entry.outcome.kind === "answered") this.overruled.delete(told);
      this.told.delete(entry.agent);
    }
  }

  /** Moves each overruling to its step's new id. */
  rename(renamed: Readonly<Record<string, string>>): void {
    const overruled = [...this.overruled.values()];
    this.overruled.clear();
    for (const each of overruled) {
      const step = movedId(each.step, renamed);
      this.overruled.set(step, { ...each, step });
    }
    for (const [agent, step] of this.told) this.told.set(agent, movedId(step, renamed));
  }

  forget(step: string): void {
    this.byStep.delete(step);
    this.overruled.delete(step);
  }

  #overrule({ undoes = [], overruled = [] }: Rewind): void {
    for (const [step, { restsOn }] of this.overruled)
      if (restsOn.some((id) => undoes.includes(id))) this.overruled.delete(step);
    for (const each of overruled) this.overruled.set(each.step, each);
  }

  #begin(agent: string, task: Task | undefined): void {
    if (!task) return;
    const { step, hash, check } = task;
    this.byStep.delete(step);
    if (task.overruled) this.told.set(agent, step);
    if (!check || !isReplayed(step)) return;
    const given = { hash, from: check.mustChange?.from };
    this.byStep.set(step, given);
    this.byAgent.set(agent, given);
  }
}
