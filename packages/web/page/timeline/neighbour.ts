import type { Geometry } from "./geometry.ts";
import type { Mark } from "./timeline-data.ts";

/** Left and right go through time; up and down go to the nearest mark in another lane. */
export function neighbour(
  marks: readonly Mark[],
  { tracks }: Geometry,
  from: number,
  key: string,
): number | undefined {
  const along = { ArrowLeft: from - 1, ArrowRight: from + 1, Home: 0, End: marks.length - 1 }[key];
  const way = { ArrowUp: -1, ArrowDown: 1 }[key];
  const here = marks[from];
  if (!way || !here) return along;
  const y = ({ lane }: Mark) => tracks.get(lane ?? "")?.y ?? 0;
  const [nearest] = marks
    .map((mark, index) => ({ index, away: (y(mark) - y(here)) * way, start: mark.start }))
    .filter(({ away }) => away > 0)
    .sort(
      (a, b) => a.away - b.away || Math.abs(a.start - here.start) - Math.abs(b.start - here.start),
    );
  return nearest?.index ?? from;
}
