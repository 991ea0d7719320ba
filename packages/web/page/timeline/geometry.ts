import { isCrowded, type Row } from "./rows.ts";
import { type Scale, scaleOf, type TimeRange } from "./scale.ts";
import type { Lane, Span, TimelineData } from "./timeline-data.ts";

export const BAR_PX = 22;
/** Room at each side for a mark at the very start or end. */
export const MARGIN_PX = 14;

const ROW_PX = 48;
const CROWDED_ROW_PX = 32;
/** A folded row's bar is split among its agents, into at most so many strips. */
const STRIPS = 5;
const CHARACTER_PX = 5.8;
const HUES = 5;

/** Where a lane's marks lie. */
export interface Track {
  readonly row: number;
  /** The track's vertical centre. */
  readonly y: number;
  /** The height of the track's bars. */
  readonly bar: number;
  readonly hue: string;
}

/** Where things are in the drawing. */
export interface Geometry {
  readonly scale: Scale;
  /** The times at the left and right edges. An unfinished mark reaches the right edge. */
  readonly start: number;
  readonly end: number;
  readonly width: number;
  readonly height: number;
  readonly rows: readonly Row[];
  readonly rowHeight: number;
  /** By lane. */
  readonly tracks: ReadonlyMap<string, Track>;
}

export function geometryOf(
  timeline: TimelineData,
  rows: readonly Row[],
  whole: TimeRange,
  width: number,
): Geometry {
  const busy = timeline.marks.map(({ kind, start, end = whole.end }) => ({
    start,
    end: kind === "turn" ? end : start,
  }));
  const rowHeight = isCrowded(timeline.lanes) ? CROWDED_ROW_PX : ROW_PX;
  const tracks = rows.flatMap((shown, row) => {
    const lanes = shown.kind === "lane" ? [shown.lane] : shown.folded ? shown.lanes : [];
    const bar = BAR_PX / Math.min(lanes.length, STRIPS);
    const top = (row + 0.5) * rowHeight - BAR_PX / 2;
    return lanes.map(({ key }, index): [string, Track] => [
      key,
      { row, y: top + ((index % STRIPS) + 0.5) * bar, bar, hue: hueOf(timeline.lanes, key) },
    ]);
  });
  return {
    ...whole,
    scale: scaleOf(whole, busy, width - 2 * MARGIN_PX),
    width,
    height: rows.length * rowHeight,
    rows,
    rowHeight,
    tracks: new Map(tracks),
  };
}

/** The class that colours a lane, and all that belongs to it. */
export function hueOf(lanes: readonly Lane[], key: string | undefined): string {
  const kind = lanes.find((lane) => lane.key === key)?.kind ?? "code";
  if (kind !== "agent") return `hue-${kind}`;
  const agents = lanes.filter((lane) => lane.kind === "agent");
  return `hue-${agents.findIndex((lane) => lane.key === key) % HUES}`;
}

export function extentOf({ scale, end }: Geometry, span: Span): { x: number; width: number } {
  const x = scale.x(span.start);
  return { x, width: Math.max(4, scale.x(span.end ?? end) - x - 1) };
}

/** The first of `labels` that fits in `width` pixels. */
export function fitting(width: number, ...labels: string[]): string | undefined {
  return labels.find((label) => label.length * CHARACTER_PX + 14 <= width);
}
