export interface TimeRange {
  readonly start: number;
  readonly end: number;
}

export interface Scale {
  x(time: number): number;
  /** The quiet stretches that are drawn shorter than they were. */
  readonly folds: readonly TimeRange[];
  readonly ticks: readonly number[];
}

const STEPS_MS = [
  1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21_600, 86_400,
].map((seconds) => seconds * 1000);
const TICK_PX = 84;
/** A fold's width, as a fraction of the time that is drawn to scale. */
const FOLD_SHARE = 0.25;
const LEAST_FOLD_MS = 1000;

/**
 * Maps time to pixels. An hour's wait for a person would squeeze a minute's work out of sight, so
 * each long gap outside `busy` is drawn short, as a fold. To keep an instant out of the folds, put
 * a range of zero length in `busy`.
 */
export function scaleOf(whole: TimeRange, busy: readonly TimeRange[], width: number): Scale {
  const quiet = idleRanges(whole, busy);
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
    // A range too short to contain a round time gets a tick at its start.
    for (let time = first > fold.start ? from : first; time <= fold.start; time += step) {
      const previous = ticks.at(-1);
      if (previous === undefined || x(time) - x(previous) >= TICK_PX - 1) ticks.push(time);
    }
    from = fold.end;
  }
  return { x, folds, ticks };
}

/** Rounds up in the user's time zone, so that daily ticks fall on local midnight. */
function roundTimeFrom(time: number, step: number): number {
  const offset = new Date(time).getTimezoneOffset() * 60_000;
  return Math.ceil((time - offset) / step) * step + offset;
}

function idleRanges(whole: TimeRange, busy: readonly TimeRange[]): TimeRange[] {
  const quiet: TimeRange[] = [];
  let reached = whole.start;
  for (const { start, end } of busy.toSorted((a, b) => a.start - b.start)) {
    if (start > reached) quiet.push({ start: reached, end: start });
    reached = Math.max(reached, end);
  }
  return reached < whole.end ? [...quiet, { start: reached, end: whole.end }] : quiet;
}

function lengthOf(stretches: readonly TimeRange[]): number {
  return stretches.reduce((sum, { start, end }) => sum + end - start, 0);
}
