import { duration, tokens } from "../format.ts";
import { BAR_PX, extentOf, fitting, type Geometry } from "./geometry.ts";
import type { Mark, Turn, Wait } from "./timeline-data.ts";

/** No caption fits in less. Most bars of a long run are narrower, so this check saves work. */
const LEAST_PX = 24;

export interface Caption {
  readonly mark: Turn | Wait;
  readonly text: string;
  /** The left edge of a turn's caption, or the right edge of a wait's. */
  readonly x: number;
}

/** The caption of each bar that has room for one. */
export function captionsOf(marks: readonly Mark[], at: Geometry): Caption[] {
  const byLane = new Map<string, (Turn | Wait)[]>();
  for (const [lane, { bar }] of at.tracks) if (bar === BAR_PX) byLane.set(lane, []);
  for (const mark of marks) if (mark.kind !== "message") byLane.get(mark.lane)?.push(mark);
  return [...byLane.values()].flatMap((bars) =>
    bars.flatMap((mark, index) => {
      if (extentOf(at, mark).width < LEAST_PX) return [];
      return (mark.kind === "turn" ? ofTurn(mark, at) : ofWait(mark, bars, index, at)) ?? [];
    }),
  );
}

function ofTurn(mark: Turn, at: Geometry): Caption | undefined {
  const { x, width } = extentOf(at, mark);
  const took = duration((mark.end ?? at.end) - mark.start);
  const spent = mark.usage?.inputTokens ? `${tokens(mark.usage)} tokens` : "";
  const text = fitting(width, joined(mark.label, took, spent), joined(mark.label, took), took);
  return text === undefined ? undefined : { mark, text, x: x + 8 };
}

/**
 * Uses only a wait's visible part: the asking turn covers its start, and the next bar may cover its
 * end.
 */
function ofWait(mark: Wait, bars: Mark[], index: number, at: Geometry): Caption | undefined {
  const asking = bars.findLast((bar, place) => place < index && bar.kind === "turn");
  const end = mark.end ?? at.end;
  const left = at.scale.x(Math.max(mark.start, asking ? (asking.end ?? at.end) : 0));
  const right = at.scale.x(Math.min(end, bars[index + 1]?.start ?? end));
  const what = mark.on ? `waits for ${mark.on}` : "waits to retry";
  const took = duration(end - mark.start);
  const text = fitting(right - left, joined(what, took), took);
  return text === undefined ? undefined : { mark, text, x: right - 9 };
}

function joined(...parts: string[]): string {
  return parts.filter(Boolean).join(" · ");
}
