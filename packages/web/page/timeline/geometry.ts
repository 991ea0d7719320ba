import { isCrowded, type Row } from "./rows.ts";
import { type Scale, type Stretch, scaleOf } from "./scale.ts";
import type { Lane, Span, Story } from "./story.ts";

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
  /** Of its middle. */
  readonly y: number;
  /** The height of its bars. */
  readonly bar: number;
  readonly hue: string;
}

/** Where things are in the drawing. */
export interface Geometry {
  readonly scale: Scale;
  /** The times of the edges. Whatever still lasts reaches the right one. */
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
  story: Story,
  rows: readonly Row[],
  whole: Stretch,
  width: number,
): Geometry {
  const busy = story.marks.map(({ kind, start, end = whole.end }) => ({
    start,
    end: kind === "turn" ? end : start,
  }));
  const rowHeight = isCrowded(story.lanes) ? CROWDED_ROW_PX : ROW_PX;
  const tracks = rows.flatMap((shown, row) => {
    const lanes = shown.kind === "lane" ? [shown.lane] : shown.folded ? shown.lanes : [];
    const bar = BAR_PX / Math.min(lanes.length, STRIPS);
    const top = (row + 0.5) * rowHeight - BAR_PX / 2;
    return lanes.map(({ key }, index): [string, Track] => [
      key,
      { row, y: top + ((index % STRIPS) + 0.5) * bar, bar, hue: hueOf(story.lanes, key) },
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

/** The first of `labels` that has room. */
export function fitting(width: number, ...labels: string[]): string | undefined {
  return labels.find((label) => label.length * CHARACTER_PX + 14 <= width);
}
