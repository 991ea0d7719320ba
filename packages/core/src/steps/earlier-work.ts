import type { Overruled } from "../assumptions/assumption.ts";
import type { Entry, Rewind, Task } from "../entries.ts";
import type { Json } from "../json.ts";
import { movedId } from "../workspace/worktree-history.ts";
import { isReplayed } from "./step-id.ts";

/** What a task that is given again takes over from the last time. */
export interface Inheritance {
  /** The tree against which `mustChange` judged it, so that the changes made then still count. */
  readonly from?: string;
  /** A result whose check was cut off, so that only the check is left to do. */
  readonly unchecked?: { readonly value: Json };
}

interface Given {
  readonly hash: string;
  readonly from?: string;
  changedNothing?: boolean;
  unchecked?: Inheritance["unchecked"];
}

/** What is left of each task that was checked or overruled, by step. Feed it the entries in order. */
export class EarlierWork {
  private readonly byStep = new Map<string, Given>();
  private readonly byAgent = new Map<string, Given>();
  private readonly overruled = new Map<string, Overruled>();
  /** By agent: the step of its operation, if that was given an overruling. */
  private readonly told = new Map<string, string>();

  /** It goes with each try of the step until one is answered, so no failure loses the person's answer. */
  overrulingOf(step: string): Overruled | undefined {
    return this.overruled.get(step);
  }

  /** Nothing carries over to another prompt or schema. */
  of({ step, hash }: Pick<Task, "step" | "hash">): Inheritance {
    const given = this.byStep.get(step);
    if (given?.hash !== hash) return {};
    // Then whatever differs from that tree by now is someone else's doing.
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
      // Its operation may still be open, and end only after this.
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

  /** An overruling follows its task to the step's new id. */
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
