export interface Stretch {
  readonly start: number;
  readonly end: number;
}

export interface Scale {
  x(time: number): number;
  /** The quiet stretches that are drawn shorter than they were. */
  readonly folds: readonly Stretch[];
  readonly ticks: readonly number[];
}

const STEPS_MS = [
  1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21_600, 86_400,
].map((seconds) => seconds * 1000);
const TICK_PX = 84;
/** A fold is this share of the time that is drawn to scale. */
const FOLD_SHARE = 0.25;
const LEAST_FOLD_MS = 1000;

/**
 * Time to pixels. An hour's wait for a person would leave a minute's work no room, so each long
 * stretch outside `busy` is folded. A moment that must stay visible is a stretch of no length.
 */
export function scaleOf(whole: Stretch, busy: readonly Stretch[], width: number): Scale {
  const quiet = quietStretches(whole, busy);
  const working = lengthOf([whole]) - lengthOf(quiet);
  const folds = quiet.filter(
    (gap) => lengthOf([gap]) > Math.max(working * FOLD_SHARE, LEAST_FOLD_MS),
  );
  const toScale = Math.max(1, lengthOf([whole]) - lengthOf(folds));
  const foldMs = Math.max(toScale * FOLD_SHARE, LEAST_FOLD_MS) / Math.max(1, folds.length / 3);
  const perMs = width / (toScale + foldMs * folds.length);

  const x = (time: number) => {
    let drawn = Math.min(time, whole.end) - whole.start;
    for (const { start, end } of folds) {
      if (time <= start) break;
      const passed = Math.min(time, end) - start;
      drawn += (passed / (end - start)) * foldMs - passed;
    }
    return Math.max(0, drawn * perMs);
  };

  const step = STEPS_MS.find((ms) => ms * perMs >= TICK_PX) ?? TICK_PX / perMs;
  const ticks: number[] = [];
  let from = whole.start;
  for (const fold of [...folds, { start: whole.end, end: whole.end }]) {
    const first = roundTimeFrom(from, step);
    // A stretch too short for a round time still says when it was.
    for (let time = first > fold.start ? from : first; time <= fold.start; time += step) {
      const previous = ticks.at(-1);
      if (previous === undefined || x(time) - x(previous) >= TICK_PX - 1) ticks.push(time);
    }
    from = fold.end;
  }
  return { x, folds, ticks };
}

/** Round on the reader's clock, so that a tick for each day falls on their midnight. */
function roundTimeFrom(time: number, step: number): number {
  const offset = new Date(time).getTimezoneOffset() * 60_000;
  return Math.ceil((time - offset) / step) * step + offset;
}

function quietStretches(whole: Stretch, busy: readonly Stretch[]): Stretch[] {
  const quiet: Stretch[] = [];
  let reached = whole.start;
  for (const { start, end } of busy.toSorted((a, b) => a.start - b.start)) {
    if (start > reached) quiet.push({ start: reached, end: start });
    reached = Math.max(reached, end);
  }
  return reached < whole.end ? [...quiet, { start: reached, end: whole.end }] : quiet;
}

function lengthOf(stretches: readonly Stretch[]): number {
  return stretches.reduce((sum, { start, end }) => sum + end - start, 0);
}
