import { clockTime, day } from "../format.ts";
import { extentOf, type Geometry, MARGIN_PX } from "./geometry.ts";

const TIME_PX = 56;
const DATE_PX = 50;

export interface AxisLabel {
  readonly x: number;
  /** Absent if the time would run into a fold's label or past the right edge. */
  readonly time?: string;
  /** Set on every tick of a run that spans days, so that a date is in view at any zoom. */
  readonly date?: string;
  /** At the right edge, the date stands before its tick. */
  readonly dateBefore: boolean;
}

export function spansDays({ start, end }: Geometry): boolean {
  return new Date(start).toDateString() !== new Date(end).toDateString();
}

export function axisLabelsOf(at: Geometry): AxisLabel[] {
  const edge = at.width - MARGIN_PX;
  const folds = at.scale.folds.map((fold) => extentOf(at, fold));
  const dated = spansDays(at);
  return at.scale.ticks.map((tick) => {
    const x = Math.round(at.scale.x(tick)) + 0.5;
    const inFold = folds.some((fold) => x < fold.x + fold.width - 1 && x + TIME_PX > fold.x + 8);
    return {
      x,
      time: x + TIME_PX < edge && !inFold ? clockTime(tick) : undefined,
      date: dated ? day(tick) : undefined,
      dateBefore: x + DATE_PX >= edge,
    };
  });
}
