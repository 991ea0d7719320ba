import { isDeepStrictEqual } from "node:util";
import type { Ending, Json, SourceLine } from "@awf/core";
import { describeStep, isSuspension, itemsAround } from "@awf/core/internal";
import { describeMismatch, difference, userLineIn } from "@awf/engine/internal";
import type { LoggedCall } from "./code-log.ts";
import type { Pass } from "./pass.ts";

export interface Difference {
  readonly kind: "prompt" | "path" | "result";
  readonly message: string;
  /** The lines of the calls that differ, the likeliest cause first. */
  readonly lines: readonly (SourceLine | undefined)[];
  /** The difference held the run. */
  readonly held?: true;
  /** Which part of the result differs. */
  readonly part?: string;
}

/** Why the engine held the run, if its code did not match its own record. */
export function holdIn(
  { ending, mismatch, log, record }: Pass,
  base: Pass,
): Difference | undefined {
  if (!mismatch || ending?.outcome !== "parked" || !ending.held) return undefined;
  const reworded = mismatch.kind === "reworded";
  const asked = !reworded && "asked" in mismatch ? mismatch.asked : undefined;
  const thrownAt = mismatch.kind === "threw" ? lineOfError(mismatch.error) : undefined;
  // If the first pass made this call too, blame the recorded call that was skipped instead.
  const isNew = !base.log.calls.some(({ id }) => id === asked);
  const lines = [log.lineOf(mismatch.step.id), log.lineOf(asked)];
  // A hold's advice is meant for an operator, so keep it only if it is about a lost error class.
  const why = mismatch.lost ? ending.held.why : describeMismatch(record.steps, mismatch);
  return {
    kind: reworded ? "prompt" : "path",
    message: `The run is held. ${why}`,
    lines: [thrownAt, ...(isNew ? lines.reverse() : lines)],
    held: true,
  };
}

export function lineOfError(error: unknown): SourceLine | undefined {
  return error instanceof Error ? userLineIn(error.stack) : undefined;
}

/** How the run ended, unless it still waits. */
export function endOf({ ending }: Pass): Ending | undefined {
  return ending && !isSuspension(ending) && ending.outcome !== "cancelled" ? ending : undefined;
}

/**
 * The first difference between `pass` and `base`. The text of a post or an event is compared only
 * if `isStable` says so, because a changing time in one does not hold a run.
 */
export function differenceFrom(
  base: Pass,
  pass: Pass,
  isStable: (id: string) => boolean,
): Difference | undefined {
  // Concurrent work that finished in another order may rightly have another result.
  if (!hasSameOrder(base, pass)) return undefined;
  return (
    callDifference(base, pass, isStable) ?? (pass.fault ? undefined : endDifference(base, pass))
  );
}

function callDifference(
  base: Pass,
  pass: Pass,
  isStable: (id: string) => boolean,
): Difference | undefined {
  const expected = new Map(base.log.checked.map((call) => [call.id, call]));
  const calls = pass.log.checked;
  const made = new Set(calls.map(({ id }) => id));
  const missing = [...expected.values()].filter(({ id }) => !made.has(id));
  const comparesPaths = !cutsItemsShort(base) && !cutsItemsShort(pass);
  const name = (id: string): string => describeStep(base.record.steps, id);

  for (const call of calls) {
    const before = expected.get(call.id);
    const line = (): SourceLine | undefined => pass.log.lineOf(call.id);
    if (!before && comparesPaths) {
      const other = missing.find(({ branch }) => branch === call.branch);
      const instead = other
        ? `where the first pass had ${name(other.id)}`
        : "which the first pass did not";
      const message = `The code asks for ${name(call.id)}, ${instead}.`;
      return { kind: "path", message, lines: [line(), base.log.lineOf(other?.id)] };
    }
    if (!before || before.fingerprint === call.fingerprint) continue;
    if ((call.kind === "post" || call.kind === "emit") && !isStable(call.id)) continue;
    const texts = [before, call].map(textOf);
    if (isReordering(base, ...texts)) continue;
    const [was, is] = texts;
    const shown =
      was === undefined || is === undefined || was === is ? "." : `:\n${difference(was, is)}`;
    const message = `What the code gives ${name(call.id)} differs from the first pass${shown}`;
    return { kind: "prompt", message, lines: [line()] };
  }
  if (!comparesPaths) return undefined;

  const worktree = [...pass.log.worktrees].find((key) => !base.log.worktrees.has(key));
  if (worktree !== undefined) {
    const message = `The code asks for the worktree ${worktree}, which the first pass did not.`;
    return { kind: "path", message, lines: [pass.log.reads[0]?.at], part: "worktree" };
  }
  const [skipped] = missing;
  if (!skipped || !endOf(pass)) return undefined;
  const message = `The code does not reach ${name(skipped.id)}, as the first pass did.`;
  return { kind: "path", message, lines: [lineOfError(pass.thrown), base.log.lineOf(skipped.id)] };
}

function endDifference(base: Pass, pass: Pass): Difference | undefined {
  const [was, is] = [endOf(base), endOf(pass)];
  if (was?.outcome === "completed" && is?.outcome === "completed") {
    const [before, after] = [comparable(was.value), comparable(is.value)];
    if (isDeepStrictEqual(before, after)) return undefined;
    if (isReordering(base, JSON.stringify(before), JSON.stringify(after))) return undefined;
    const { path, texts } = firstChange(before, after, "");
    const message = `The result differs from the first pass${path && ` at ${path}`}:\n${texts}`;
    return { kind: "result", message, lines: [], part: path.replace(/\[\d+\]/g, "") };
  }
  if (was?.outcome === is?.outcome && describeEnd(was) === describeEnd(is)) return undefined;
  const message = `The run ends otherwise than in the first pass:\n- ${describeEnd(was)}\n+ ${describeEnd(is)}`;
  return { kind: "result", message, lines: [lineOfError(pass.thrown)], part: "the ending" };
}

export function describeEnd(ending: Ending | undefined): string {
  if (!ending) return "it waits for ever";
  return "reason" in ending ? `${ending.outcome}: ${ending.reason}` : ending.outcome;
}

/** The text to show for a call. Only a turn's or a post's fingerprint is text, and not a hash. */
function textOf({ kind, fingerprint, text }: LoggedCall): string | undefined {
  return kind === "turn" || kind === "post" ? fingerprint : text;
}

/** Only a real check has a `tree`, so the passes that reuse its verdict do not. */
function comparable(value: Json | undefined): unknown {
  return JSON.parse(JSON.stringify(value ?? null), function (this: object, key, inner) {
    return key === "tree" && "command" in this ? undefined : inner;
  });
}

function firstChange(was: unknown, is: unknown, path: string): { path: string; texts: string } {
  if (typeof was === "string" && typeof is === "string")
    return { path, texts: difference(was, is) };
  if (isObject(was) && isObject(is) && isDeepStrictEqual(Object.keys(was), Object.keys(is))) {
    for (const key of Object.keys(was)) {
      if (!isDeepStrictEqual(was[key], is[key]))
        return firstChange(was[key], is[key], path + (Array.isArray(was) ? `[${key}]` : `.${key}`));
    }
  }
  const shown = (value: unknown): string => JSON.stringify(value).replace(/^(.{200}).+/, "$1…");
  return { path, texts: `- ${shown(was)}\n+ ${shown(is)}` };
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

/** Whether the steps that both have ended in one order, and `wf.receive` got the same batches. */
function hasSameOrder(base: Pass, pass: Pass): boolean {
  const shared = ({ record }: Pass, other: Pass): string[] => {
    const ended = new Set(other.record.ended);
    return [...new Set(record.ended)].filter((id) => ended.has(id));
  };
  const sizes = ({ record }: Pass): number[] =>
    record.entries.flatMap((it) =>
      it.type === "batch-opened" ? Math.max(1, it.batch.events.length) : [],
    );
  const others = sizes(pass);
  return (
    isDeepStrictEqual(shared(base, pass), shared(pass, base)) &&
    sizes(base).every((size, index) => size === (others[index] ?? size))
  );
}

/**
 * Whether two texts differ only in word order, as when concurrent items finish in another order.
 */
function isReordering({ log }: Pass, ...texts: (string | undefined)[]): boolean {
  const [first, second] = texts.map((text) => text?.split(/\\n|[^\p{L}\p{N}]+/u).sort());
  const hasItems = log.calls.some(({ id }) => itemsAround(id).length > 0);
  return hasItems && first !== undefined && isDeepStrictEqual(first, second);
}

/** Whether any item was cancelled. How far such an item got is a matter of timing. */
function cutsItemsShort(pass: Pass): boolean {
  const { entries } = pass.record;
  const started = entries.filter(({ type }) => type === "item-started");
  const finished = entries.filter((it) => it.type === "item-ended" && !it.cancelled);
  return endOf(pass) !== undefined && finished.length < started.length;
}
