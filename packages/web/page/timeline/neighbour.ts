import type { Mark, Story } from "./story.ts";

/** Left and right go through time; up and down go to the nearest mark in another lane. */
export function neighbour({ marks, lanes }: Story, from: number, key: string): number | undefined {
  const along = { ArrowLeft: from - 1, ArrowRight: from + 1, Home: 0, End: marks.length - 1 }[key];
  const way = { ArrowUp: -1, ArrowDown: 1 }[key];
  const here = marks[from];
  if (!way || !here) return along;
  const row = ({ lane }: Mark) => lanes.findIndex(({ key }) => key === lane);
  const [nearest] = marks
    .map((mark, index) => ({ index, rows: (row(mark) - row(here)) * way, start: mark.start }))
    .filter(({ rows }) => rows > 0)
    .sort(
      (a, b) => a.rows - b.rows || Math.abs(a.start - here.start) - Math.abs(b.start - here.start),
    );
  return nearest?.index ?? from;
}
