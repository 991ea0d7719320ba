import { type Scale, type Stretch, scaleOf } from "./scale.ts";
import type { Lane, Span, Story } from "./story.ts";

export const AXIS_PX = 30;
const STAGES_PX = 30;
export const LANE_PX = 48;
export const BAR_PX = 22;
/** Room at each side for a mark at the very start or end. */
export const MARGIN_PX = 14;

const CHARACTER_PX = 5.8;
const HUES = 5;

/** Where things are in the drawing. */
export interface Geometry {
  readonly scale: Scale;
  /** The time of the right edge, which whatever still lasts reaches. */
  readonly end: number;
  /** Of the first lane, and of the drawing's bottom. */
  readonly top: number;
  readonly height: number;
  readonly lanes: ReadonlyMap<string, { readonly y: number; readonly hue: string }>;
  /** By lane. */
  readonly turns: ReadonlyMap<string, readonly Span[]>;
}

export function geometryOf(story: Story, whole: Stretch, width: number): Geometry {
  const busy = story.marks.map(({ kind, start, end = whole.end }) => ({
    start,
    end: kind === "turn" ? end : start,
  }));
  const top = AXIS_PX + (story.stages.length > 0 ? STAGES_PX : 0);
  const lanes = story.lanes.map(({ key }, index) => {
    return [key, { y: top + (index + 0.5) * LANE_PX, hue: hueOf(story.lanes, key) }] as const;
  });
  const turns = story.marks.filter((mark) => mark.kind === "turn");
  return {
    scale: scaleOf(whole, busy, width - 2 * MARGIN_PX),
    end: whole.end,
    top,
    height: top + lanes.length * LANE_PX,
    lanes: new Map(lanes),
    turns: new Map(story.lanes.map(({ key }) => [key, turns.filter(({ lane }) => lane === key)])),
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
