import type { Entry, EntryOf } from "../entries.ts";
import { itemsIn, type PackedList, pack, packedList } from "../snapshots/packed-list.ts";
import { isAmong, isReplayed, movedId, stageStep } from "../steps/step-id.ts";
import { splitQualified } from "../values/names.ts";
import type { Checkpoint } from "./checkpoints.ts";

/** One piece of work in one worktree, between two of its checkpoints. */
export interface WorktreeUse {
  readonly worktree: string;
  /**
   * A `wf.step` names no folder, so it may or may not have written here. `other` is a command or a
   * landing.
   */
  readonly kind: "opened" | "turn" | "step" | "other";
  /** The id of its step, or the path of its branch. */
  owner: string;
  /** The harness turn, such as `coder:2`. */
  readonly turn?: string;
  readonly agent?: string;
  /** Positions in the record. Work that is under way has no `end`. */
  readonly start: number;
  end?: number;
  readonly from: Checkpoint;
  to?: Checkpoint;
  /** The attempt died during this work, and `to` does not yet include its changes. */
  cutOff?: boolean;
  /** A rewind has dropped this work. */
  rewound?: true;
  /** Its worktree has since been made afresh, without these checkpoints. */
  lost?: true;
  /** The other work that was under way here at the same time. */
  readonly beside: WorktreeUse[];
}

/** Which work was done in each worktree, and between which checkpoints. Feed it the entries in order. */
export class WorktreeHistory {
  private readonly uses = new Map<string, PackedList<WorktreeUse>>();
  /** The step or branch that opened each worktree. Every step reads this, so it is never packed. */
  private readonly openers = new Map<string, string>();
  private readonly latest = new Map<string, Checkpoint>();
  private readonly restoring = new Map<string, Checkpoint>();
  /** The uses that are under way, by agent, command or step. */
  private readonly open = new Map<string, WorktreeUse[]>();
  /** By worktree: the work that was cut off with an attempt, and has no checkpoint yet. */
  private readonly unsaved = new Map<string, WorktreeUse[]>();
  /** The step that each agent's turns belong to. */
  private readonly owners = new Map<string, string>();
  /** The path of each call's branch, by the call's key. */
  private readonly calls = new Map<string | undefined, string>();
  private position = 0;

  /** The keys of the worktrees that have a checkpoint. */
  get worktrees(): string[] {
    return [...this.latest.keys()];
  }

  /** Oldest first. */
  usesOf(worktree: string): readonly WorktreeUse[] {
    return itemsIn(this.uses.get(worktree) ?? packedList());
  }

  /** The step or the branch that first opened the worktree. */
  openerOf(worktree: string): string | undefined {
    return this.openers.get(worktree);
  }

  /** Packs the old work, for a snapshot. */
  pack(chunk: number): void {
    // A chunk may end before a use that began alone: all earlier work had ended, so no later use
    // refers to that work.
    const beganAlone = ({ start, beside }: WorktreeUse) => beside.every((it) => it.start > start);
    for (const [worktree, uses] of this.uses)
      if (!this.unsaved.has(worktree)) pack(uses, chunk, beganAlone);
  }

  /** Whether the worktree may have changes that no checkpoint holds. */
  hasUnsavedWork(worktree: string): boolean {
    return this.unsaved.has(worktree) || this.#openIn(worktree).length > 0;
  }

  add(entry: Entry): void {
    this.position++;
    switch (entry.type) {
      case "attempt-started":
        this.#cutOff();
        break;
      case "attempt-ended":
        // An attempt that ended by itself has examined these worktrees, and found no change to
        // record.
        if (!entry.died) for (const worktree of this.unsaved.keys()) this.#caughtUp(worktree);
        break;
      case "operation-started":
        this.owners.set(entry.agent, entry.task?.step ?? this.#ownerOfMessageTurn(entry));
        break;
      case "turn-started": {
        const { agent, turn, worktree } = entry;
        const use = { kind: "turn", owner: this.owners.get(agent) ?? "", agent, turn } as const;
        if (worktree !== undefined) this.#begin(`agent ${agent}`, [worktree], use);
        break;
      }
      case "turn-ended":
        this.#end(`agent ${entry.agent}`);
        break;
      case "command-started": {
        const { id, step: owner, worktree } = entry;
        if (owner !== undefined && worktree !== undefined)
          this.#begin(`command ${id}`, [worktree], { kind: "other", owner });
        break;
      }
      case "command-ended":
        this.#end(`command ${entry.id}`);
        break;
      case "step-started":
        this.#begin(`step ${entry.step}`, entry.worktrees, { kind: "step", owner: entry.step });
        break;
      case "step-ended":
        this.#end(`step ${entry.step}`);
        break;
      case "item-ended":
        this.#endStepsIn(entry.branch);
        break;
      case "stage-ended":
        this.#endStepsIn(stageStep(entry.stage));
        break;
      case "call-started":
        this.calls.set(entry.child, `${entry.step}/`);
        break;
      case "call-ended":
        this.#endStepsIn(entry.step);
        break;
      case "worktree-started":
        if (!entry.afresh) break;
        for (const use of this.usesOf(entry.key)) use.lost = true;
        this.#caughtUp(entry.key);
        this.latest.delete(entry.key);
        break;
      case "checkpoint-saved":
        this.#saved(entry);
        break;
      case "rewound":
        this.#rewound(entry);
        break;
      case "restore-ended": {
        const to = this.restoring.get(entry.worktree);
        this.#caughtUp(entry.worktree);
        if (to && entry.failed === undefined) this.latest.set(entry.worktree, to);
        break;
      }
    }
  }

  /** Updates the owners after steps were renamed. */
  rename(renamed: Readonly<Record<string, string>>): void {
    for (const [worktree, owner] of this.openers)
      this.openers.set(worktree, movedId(owner, renamed));
    for (const use of [...this.uses.values()].flatMap(itemsIn))
      use.owner = movedId(use.owner, renamed);
  }

  /**
   * The owner of a turn that a message started: the agent's last task, or the stage if a new stage
   * has begun since.
   */
  #ownerOfMessageTurn({ agent, stage }: EntryOf<"operation-started">): string {
    const last = this.owners.get(agent) ?? this.calls.get(splitQualified(agent).child) ?? "";
    return last.includes(stageStep(stage)) ? last : stageStep(stage);
  }

  #saved(entry: EntryOf<"checkpoint-saved">): void {
    const { worktree, commit, tree, head, step, turn, openedIn } = entry;
    // Work that has no entry at its start, such as a landing, is known only by what it changed.
    const isAnnounced = this.#openIn(worktree).some(({ owner }) => owner === step);
    if (step !== undefined && turn === undefined && !isAnnounced)
      this.#begin("now", [worktree], { kind: "other", owner: step });
    this.latest.set(worktree, { commit, tree, head });
    if (openedIn !== undefined) this.#begin("now", [worktree], { kind: "opened", owner: openedIn });
    this.#end("now");
    this.#caughtUp(worktree);
  }

  #caughtUp(worktree: string): void {
    for (const use of this.unsaved.get(worktree) ?? [])
      Object.assign(use, { to: this.latest.get(worktree), cutOff: false });
    this.unsaved.delete(worktree);
  }

  #rewound({ steps, restores = [] }: EntryOf<"rewound">): void {
    for (const { worktree, to } of restores) this.restoring.set(worktree, to);
    if (this.uses.size === 0) return;
    const dropped = new Set(steps);
    for (const use of [...this.uses.values()].flatMap(itemsIn))
      if (isAmong(use.owner, dropped)) use.rewound = true;
  }

  #begin(
    work: string,
    worktrees: readonly string[],
    about: Pick<WorktreeUse, "kind" | "owner" | "agent" | "turn">,
  ): void {
    const uses = worktrees.flatMap((worktree) => {
      const from = this.latest.get(worktree);
      // What a tool handler does is part of its turn.
      if (!from || (about.kind !== "turn" && !isReplayed(about.owner))) return [];
      const beside = this.#openIn(worktree);
      const use = { ...about, worktree, from, start: this.position, beside };
      for (const other of beside) other.beside.push(use);
      const list = this.uses.get(worktree) ?? packedList();
      if (!this.uses.has(worktree) && use.kind === "opened") this.openers.set(worktree, use.owner);
      list.recent.push(use);
      this.uses.set(worktree, list);
      return use;
    });
    this.open.set(work, uses);
  }

  #end(work: string): void {
    for (const use of this.open.get(work) ?? []) {
      use.end = this.position;
      use.to = this.latest.get(use.worktree);
    }
    this.open.delete(work);
  }

  /**
   * Ends the uses of the steps in `branch`. A step that its scope cancels has no `step-ended`
   * entry.
   */
  #endStepsIn(branch: string): void {
    for (const [work, [use]] of this.open)
      if (use?.kind === "step" && isAmong(use.owner, new Set([branch]))) this.#end(work);
  }

  #cutOff(): void {
    for (const [work, uses] of this.open) {
      for (const use of uses) {
        use.cutOff = true;
        this.unsaved.set(use.worktree, [...(this.unsaved.get(use.worktree) ?? []), use]);
      }
      this.#end(work);
    }
  }

  #openIn(worktree: string): WorktreeUse[] {
    return [...this.open.values()].flat().filter((use) => use.worktree === worktree);
  }
}
