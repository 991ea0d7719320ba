import { hasResult, isFinishedWork, isJudgement, type Step, type StepOf } from "./step.ts";
import { formatStepId, parseStepId } from "./step-id.ts";
import type { StepIndex } from "./step-index.ts";

/** A turn or a question that today's code asks for. */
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
 * Pairs the turns that the code asks for with the recorded ones, for each agent in each branch: by
 * unchanged prompt first, and then by order between those.
 */
export function pairTurns(steps: StepIndex, asked: readonly AskedTurn[]): Pairing {
  const renamed: Record<string, string> = {};
  const ambiguous: string[] = [];
  const seriesOf = ({ id }: Turn): string => formatStepId({ ...parseStepId(id), count: 0 });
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
    for (const [anchor, gap] of gaps(calls, (call) => (taken.has(call) ? call : undefined))) {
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

/**
 * Whether only its own prompt can claim a turn that a `--continue` passed by, since the code may
 * have dropped it. If a step that may rest on its answer is also yet to be reached, another prompt
 * still counts as a rewording: that step would otherwise stand for an answer that it never had.
 */
export function isSetAside(steps: StepIndex, turn: Step): boolean {
  if (!steps.excusedTurns.has(turn) || !hasResult(turn) || turn.provisional) return false;
  const mayRestOnIt = (step: Step): boolean =>
    step.optional === true &&
    step.start > turn.start &&
    !isJudgement(step) &&
    steps.subtree(step).some(isFinishedWork);
  return steps.get(turn.id) === turn && !steps.in(turn.branch).some(mayRestOnIt);
}

/**
 * Gives the id that the step at `id` should trade with, so that the call gets the turn of `aside`
 * that has its prompt, or else none of them.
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
    // Of several turns with one prompt, those that have not moved are the likeliest to be the same.
    const unmoved = turns.filter(({ id }) => byId.has(id));
    const stayed = unmoved.length === Math.min(turns.length, same.length);
    for (const [index, turn] of turns.entries()) {
      const call = stayed ? byId.get(turn.id) : same[index];
      if (call) pairs.set(turn, call);
    }
  }
  return pairs;
}

/** The runs of turns that have no pair, each under the paired call that comes before it. */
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
 * After a rewind or an edit, the code may leave a `parallel` out, or add one, which shifts the ids of the later
 * ones. Gives the id that the step at `id` should trade with, so that the call finds its own items.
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
  // One helper may make several lists, so a tie goes to the list that has or had this id.
  const own = likeness(there ?? steps.rewoundLists.get(id));
  const { branch, count } = parseStepId(id);
  const lists = steps.in(branch).filter((step) => step.kind === "parallel");
  const [best] = lists
    .filter((list) => mayMove(list) && likeness(list) > own)
    .sort((a, b) => likeness(b) - likeness(a) || a.start - b.start);
  if (best) return best.id;
  if (!there?.code || own > 0) return undefined;
  // Another function may be an edit of this list's, unless the old one is still in the code.
  if (there.label === asked.label && !stillHas(there.code)) return undefined;
  const last = Math.max(count, ...lists.map((it) => it.count));
  return formatStepId({ branch, kind: "parallel", count: last + 1 });
}
