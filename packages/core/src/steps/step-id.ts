export type StepKind =
  | "turn"
  | "human"
  | "step"
  | "exec"
  | "land"
  | "post"
  | "emit"
  | "set"
  | "compact"
  | "fork"
  | "race"
  | "sleep"
  | "loop"
  | "stage"
  | "call"
  | "parallel"
  | "item"
  | "now"
  | "timer"
  | "state"
  /** The timer of a duration in a `race`. */
  | "arm"
  /** A `get` of a `wf.state`. */
  | "read"
  | "deadline"
  | "allow"
  | "usage"
  | "log";

/**
 * A step's id, such as `stage:review/parallel#1[2]/turn:verifier#1`, taken apart. Ids are stored,
 * so their form never changes.
 */
export interface StepId {
  /** The path of the branch that made the call. For an item, this is the id of its `parallel`. */
  readonly branch: string;
  readonly kind: StepKind;
  readonly name?: string;
  /**
   * Counts the calls of this kind and name in the branch, from 1. For an item, this is its slot,
   * from 0.
   */
  readonly count: number;
}

/** The run's one `receive` or `select` loop. Each pass is a branch under it. */
export const LOOP = "loop#1";

const ITEM = /^(.*)\[(\d+)\]\/$/;
const STAGE = /^(.*\/)?stage:([^/]*)\/$/;
const PASS = /^batch#\d+\/$/;
const CALL = /^(.*\/)?([a-z]+)(?::([^/#]*))?#(\d+)(:[^/]*)?$/;

export function formatStepId({ branch, kind, name, count }: StepId): string {
  if (kind === "item") return `${branch}[${count}]/`;
  if (kind === "stage") return stageStep(name);
  return `${branch}${kind}${name === undefined ? "" : `:${encodeURIComponent(name)}`}#${count}`;
}

export function parseStepId(id: string): StepId {
  // Every entry's ids are parsed, and destructuring a match costs more than the match.
  const item = ITEM.exec(id);
  if (item) return { branch: item[1] ?? "", kind: "item", count: Number(item[2]) };
  const stage = STAGE.exec(id);
  if (stage) {
    const name = stage[2]?.replaceAll("%2F", "/");
    return { branch: stage[1] ?? "", kind: "stage", name, count: 1 };
  }
  const call = CALL.exec(id) ?? [];
  return {
    branch: call[1] ?? "",
    kind: call[5] ? "arm" : ((call[2] ?? "step") as StepKind),
    name: call[3] && decodeURIComponent(call[3]),
    count: Number(call[4] ?? 1),
  };
}

/** A stage is known by its qualified name alone, wherever it is entered. The whole run's id is empty. */
export function stageStep(stage: string | undefined): string {
  return stage === undefined ? "" : `stage:${stage.replaceAll("/", "%2F")}/`;
}

/** The paths of the items that a step or a branch is in, outermost first. */
export function itemsAround(id: string): string[] {
  return [...id.matchAll(/\[\d+\]\//g)].map(({ 0: slot, index }) =>
    id.slice(0, index + slot.length),
  );
}

export function passPath(batch: number): string {
  return `batch#${batch}/`;
}

/** The path of the pass of the event loop that a step or a branch is in, if it is in one. */
export function passOf(id: string): string | undefined {
  return /^batch#\d+\//.exec(id)?.[0];
}

/**
 * The step whose code runs in the branch at `path`, and the branch in which that step was called.
 * Undefined for the top level, a hook or a tool handler.
 */
export function ownerOf(path: string): { id: string; branch: string } | undefined {
  if (PASS.test(path)) return { id: LOOP, branch: "" };
  const stage = STAGE.exec(path);
  if (stage) return { id: stageStep(stage[2]), branch: stage[1] ?? "" };
  const id = ITEM.test(path) || !path.endsWith("/") ? path : path.slice(0, -1);
  return ITEM.test(id) || CALL.test(id) ? { id, branch: parseStepId(id).branch } : undefined;
}

/** False inside a tool handler, a hook or a check, whose steps are never replayed. */
export function isReplayed(path: string): boolean {
  return !/^(tool|aside|check):/.test(path);
}

/**
 * The path of the item, child or stage whose code made this call. A pass of the event loop counts
 * as the branch around the loop.
 */
export function assumingBranch(step: string): string {
  return parseStepId(step).branch.replace(/batch#\d+\/$/, "");
}

/** Whether `id` is the step `around`, or was called inside it. */
export function isWithin(id: string, around: string): boolean {
  if (!id.startsWith(around)) return false;
  return around.endsWith("/") || ["", "/", "["].includes(id.charAt(around.length));
}

/** The id of a step or a branch, once it or a step around it has been renamed. */
export function movedId(id: string, renamed: Readonly<Record<string, string>>): string {
  for (const from in renamed) if (isWithin(id, from)) return renamed[from] + id.slice(from.length);
  return id;
}

/** Whether `id` is one of `steps`, or was called inside one. */
export function isAmong(id: string, steps: ReadonlySet<string>): boolean {
  if (steps.has(id)) return true;
  return [...id.matchAll(/[^/]*\//g)].some(({ 0: part, index }) => {
    const path = id.slice(0, index + part.length);
    // A stage is known by its name alone, wherever it was entered.
    const isStage = part.startsWith("stage:") && steps.has(part);
    return isStage || steps.has(path) || steps.has(path.slice(0, -1));
  });
}
