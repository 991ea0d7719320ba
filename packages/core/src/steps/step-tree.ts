import type { Step, StepOf } from "./step.ts";
import { LOOP, ownerOf, parseStepId, type StepKind } from "./step-id.ts";

/** The attempt, position and time at which a step begins. */
export interface Moment {
  readonly attempt: number;
  readonly position: number;
  readonly at: number;
}

/** The steps that count, each under the stage, call, item, step or loop in whose code it was called. */
export class StepTree {
  private readonly steps = new Map<string, Step>();
  private readonly branches = new Map<string, Set<Step>>();

  get(id: string): Step | undefined {
    return this.steps.get(id);
  }

  /** Like `get`, but undefined unless the step is of this kind. */
  find<Kind extends StepKind>(kind: Kind, id: string): StepOf<Kind> | undefined {
    const step = this.steps.get(id);
    return step?.kind === kind ? (step as unknown as StepOf<Kind>) : undefined;
  }

  all(): Step[] {
    return [...this.steps.values()];
  }

  /** The steps that the branch at `path` called directly. */
  in(path: string): Step[] {
    return [...(this.branches.get(path) ?? [])];
  }

  childrenOf(step: Step): Step[] {
    if (step.id === LOOP) {
      const passes = [...this.branches.keys()].filter((path) => ownerOf(path)?.id === LOOP);
      return passes.flatMap((path) => this.in(path));
    }
    if (step.kind === "stage") return this.in(step.branch + step.id);
    return this.in(["step", "land", "call"].includes(step.kind) ? `${step.id}/` : step.id);
  }

  /** `step`, and all that was called inside it. */
  subtree(step: Step): Step[] {
    return [step, ...this.childrenOf(step).flatMap((child) => this.subtree(child))];
  }

  /** The steps around `step`, innermost first. */
  ancestorsOf(step: Step): Step[] {
    const owner = this.steps.get(ownerOf(step.branch)?.id ?? "");
    return owner ? [owner, ...this.ancestorsOf(owner)] : [];
  }

  /** Adds a new step, which replaces any step with the same id. */
  begin(id: string, moment: Moment, branch?: string): Step {
    const parsed = parseStepId(id);
    // Do not use a spread here. Node 20 would give each step its own hidden class, which slows
    // every read.
    const step = {
      id,
      kind: parsed.kind,
      name: parsed.name,
      count: parsed.count,
      branch: branch ?? parsed.branch,
      attempt: moment.attempt,
      start: moment.position,
      startedAt: moment.at,
    } as Step;
    // Add the enclosing step if it is missing. A `wf.step` has no entry until it ends, and format 1
    // has none for a `parallel` or a loop.
    const owner = ownerOf(step.branch);
    if (owner && this.steps.get(owner.id)?.branch !== owner.branch)
      this.begin(owner.id, moment, owner.branch);
    this.put(step);
    return step;
  }

  /** The step with this id, which is added if it does not exist. */
  ensure(id: string, moment: Moment): Step {
    return this.steps.get(id) ?? this.begin(id, moment);
  }

  /** Gives new ids to steps, and to all that was called inside them. Returns the former ids. */
  rename(renamed: Readonly<Record<string, string>>): string[] {
    const moves = Object.entries(renamed).flatMap(([from, to]) => {
      const root = this.get(from);
      const moved = (path: string): string =>
        path.startsWith(from) ? to + path.slice(from.length) : path;
      return (root ? this.subtree(root) : []).map((step) => {
        const id = moved(step.id);
        return { step, to: { id, branch: moved(step.branch), count: parseStepId(id).count } };
      });
    });
    const former = moves.map(({ step }) => step.id);
    for (const id of former) this.remove(id);
    for (const { step, to } of moves) this.put(Object.assign(step, to));
    return former;
  }

  put(step: Step): void {
    this.remove(step.id);
    this.steps.set(step.id, step);
    this.branches.set(step.branch, (this.branches.get(step.branch) ?? new Set<Step>()).add(step));
  }

  remove(id: string): void {
    const step = this.steps.get(id);
    if (!step) return;
    this.steps.delete(id);
    const branch = this.branches.get(step.branch);
    branch?.delete(step);
    if (branch?.size === 0) this.branches.delete(step.branch);
  }
}
