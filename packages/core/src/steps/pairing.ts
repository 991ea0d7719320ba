import type { Entry } from "../entries.ts";
import { hasResult, isFinishedWork, isJudgement, type Step, type StepOf } from "./step.ts";
import { formatStepId, parseStepId } from "./step-id.ts";
import { StepIndex } from "./step-index.ts";

/** A turn or a question that the current code asks for. */
export interface AskedTurn {
  readonly id: string;
  readonly fingerprint: string;
  /** The code asked for it past the end of the record. */
  readonly beyond: boolean;
}

export interface Pairing {
  /** The new id of each recorded turn whose id changes. */
  readonly renamed: Readonly<Record<string, string>>;
  /** Recorded turns that could each be one of several new ones. */
  readonly ambiguous: readonly string[];
}

type Turn = Pick<AskedTurn, "id"> & { readonly fingerprint?: string };

/**
 * Pairs the turns that the code asks for with the recorded turns, for each agent in each branch.
 * Turns with the same prompt are paired first. The turns between those are then paired in order.
 * A call with a prompt in `dropped`, from `droppedPrompts`, is a turn put back and not a rewording.
 */
export function pairTurns(
  steps: StepIndex,
  asked: readonly AskedTurn[],
  dropped: ReadonlySet<string>,
): Pairing {
  const renamed: Record<string, string> = {};
  const ambiguous: string[] = [];
  for (const [series, calls] of groupBy(asked, seriesOf)) {
    const { branch, kind, name } = parseStepId(series);
    const recorded = steps
      .in(branch)
      .filter((step) => step.kind === kind && step.name === name)
      .sort((a, b) => a.count - b.count);
    const pairs = pairByPrompt(recorded, calls);
    const inLine = recorded.filter((turn) => pairs.has(turn) || !isSetAside(steps, turn));
    const unpaired = gaps(inLine, (turn) => pairs.get(turn));
    const taken = new Set(pairs.values());
    const pairable = calls.filter((call) => taken.has(call) || !dropped.has(promptKeyOf(call)));
    for (const [anchor, gap] of gaps(pairable, (call) => (taken.has(call) ? call : undefined))) {
      const old = unpaired.get(anchor) ?? [];
      while (gap.length > old.length && gap.at(-1)?.beyond) gap.pop();
      if (gap.length > 0 && gap.length !== old.length) ambiguous.push(...old.map(({ id }) => id));
      for (const [index, turn] of old.entries()) {
        const call = gap[index];
        if (call) pairs.set(turn, call);
      }
    }
    // A turn with no pair moves out of the way, to an id that the code has not asked for.
    let count = Math.max(...calls.map(({ id }) => parseStepId(id).count));
    for (const turn of recorded) {
      const id = pairs.get(turn)?.id ?? formatStepId({ branch, kind, name, count: ++count });
      if (id !== turn.id) renamed[turn.id] = id;
    }
  }
  return { renamed, ambiguous };
}

/** The prompts that last left the record because an upgrade dropped their turn or question. */
export function droppedPrompts(entries: readonly Entry[]): Set<string> {
  const steps = new StepIndex();
  const dropped = new Set<string>();
  const keysOf = (ids: readonly string[]): string[] =>
    ids
      .flatMap((id) => steps.get(id) ?? [])
      .filter(isJudgement)
      .map(promptKeyOf);
  for (const entry of entries) {
    if (entry.type === "rewound") {
      for (const key of keysOf(entry.steps)) {
        if (entry.cause === "upgrade") dropped.add(key);
        else dropped.delete(key);
      }
    } else if (entry.type === "step-kept" && entry.fingerprint !== undefined) {
      for (const key of keysOf([entry.step])) dropped.delete(key);
    }
    steps.add(entry);
  }
  return dropped;
}

/** What the turns of one agent in one branch have in common. */
function seriesOf({ id }: Turn): string {
  return formatStepId({ ...parseStepId(id), count: 0 });
}

function promptKeyOf(turn: Turn): string {
  return JSON.stringify([seriesOf(turn), turn.fingerprint]);
}

/**
 * Whether a turn that `--continue` made optional may be claimed only by a call with the same
 * prompt, since the code may have dropped the turn.
 *
 * False while a later step that may depend on the turn's answer has not been reached. A different
 * prompt then counts as a rewording. Otherwise that step would keep a result that was based on
 * another answer.
 */
export function isSetAside(steps: StepIndex, turn: Step): boolean {
  if (!steps.optionalTurns.has(turn) || !hasResult(turn) || turn.provisional) return false;
  const mayRestOnIt = (step: Step): boolean =>
    step.optional === true &&
    step.start > turn.start &&
    !isJudgement(step) &&
    steps.subtree(step).some(isFinishedWork);
  return steps.get(turn.id) === turn && !steps.in(turn.branch).some(mayRestOnIt);
}

/**
 * Returns the id to swap with `id`, so that the call gets the turn in `aside` that has its prompt.
 * If there is no such turn, the swap keeps the call from getting any turn in `aside`.
 */
export function pairSetAside(
  steps: StepIndex,
  { id, fingerprint }: Turn,
  aside: readonly Step[],
): string | undefined {
  const there = steps.get(id);
  if (there && (there.fingerprint === fingerprint || !aside.includes(there))) return undefined;
  const { branch, kind, name } = parseStepId(id);
  const series = steps.in(branch).filter((step) => step.kind === kind && step.name === name);
  const own = aside.find((turn) => turn.fingerprint === fingerprint && series.includes(turn));
  if (own || !there) return own?.id;
  return formatStepId({ branch, kind, name, count: Math.max(...series.map((it) => it.count)) + 1 });
}

function pairByPrompt(
  recorded: readonly Turn[],
  calls: readonly AskedTurn[],
): Map<Turn, AskedTurn> {
  const pairs = new Map<Turn, AskedTurn>();
  const callsByPrompt = groupBy(calls, ({ fingerprint }) => fingerprint);
  for (const [prompt, turns] of groupBy(recorded, ({ fingerprint }) => fingerprint ?? "")) {
    const same = callsByPrompt.get(prompt) ?? [];
    const byId = new Map(same.map((call) => [call.id, call]));
    // If several turns have the same prompt, prefer to pair those whose ids have not changed.
    const unmoved = turns.filter(({ id }) => byId.has(id));
    const stayed = unmoved.length === Math.min(turns.length, same.length);
    for (const [index, turn] of turns.entries()) {
      const call = stayed ? byId.get(turn.id) : same[index];
      if (call) pairs.set(turn, call);
    }
  }
  return pairs;
}

/** Groups consecutive unpaired turns, keyed by the paired call that comes before them. */
function gaps<Each>(
  turns: readonly Each[],
  pairOf: (turn: Each) => AskedTurn | undefined,
): Map<AskedTurn | undefined, Each[]> {
  const found = new Map<AskedTurn | undefined, Each[]>();
  let anchor: AskedTurn | undefined;
  for (const turn of turns) {
    const pair = pairOf(turn);
    if (pair) anchor = pair;
    else found.set(anchor, [...(found.get(anchor) ?? []), turn]);
  }
  return found;
}

function groupBy<Each>(list: readonly Each[], keyOf: (each: Each) => string): Map<string, Each[]> {
  const groups = new Map<string, Each[]>();
  for (const each of list) {
    const group = groups.get(keyOf(each));
    if (group) group.push(each);
    else groups.set(keyOf(each), [each]);
  }
  return groups;
}

/**
 * Returns the id to swap with `id`, so that a `parallel` finds its own items. After a rewind or an
 * edit, the code may skip or add a `parallel`, which shifts the ids of the later ones.
 */
export function pairList(
  steps: StepIndex,
  id: string,
  asked: Pick<StepOf<"parallel">, "label" | "code">,
  mayMove: (step: Step) => boolean,
  stillHas: (code: string) => boolean,
): string | undefined {
  const there = steps.find("parallel", id);
  if (there && !mayMove(there)) return undefined;
  const likeness = ({ label, code }: typeof asked = {}): number =>
    2 * Number(label !== undefined && label === asked.label) + Number(code === asked.code);
  // One helper function may make several lists, so a tie goes to the list that has or had this id.
  const own = likeness(there ?? steps.rewoundLists.get(id));
  const { branch, count } = parseStepId(id);
  const lists = steps.in(branch).filter((step) => step.kind === "parallel");
  const [best] = lists
    .filter((list) => mayMove(list) && likeness(list) > own)
    .sort((a, b) => likeness(b) - likeness(a) || a.start - b.start);
  if (best) return best.id;
  if (!there?.code || own > 0) return undefined;
  // Treat a different function as an edit of this list's function, unless the old function is still
  // in the code.
  if (there.label === asked.label && !stillHas(there.code)) return undefined;
  const last = Math.max(count, ...lists.map((it) => it.count));
  return formatStepId({ branch, kind: "parallel", count: last + 1 });
}
