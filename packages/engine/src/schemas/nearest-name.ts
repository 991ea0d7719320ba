/** The known name that is closest to `given`, and whether it is close enough to be a typo. */
export function nearestName(
  given: string,
  known: readonly string[],
): { readonly name: string; readonly isTypo: boolean } {
  const distances = known.map((name) => editDistance(given.toLowerCase(), name.toLowerCase()));
  const least = Math.min(...distances);
  return {
    name: known[distances.indexOf(least)] ?? "",
    isTypo: least <= Math.min(2, given.length / 2),
  };
}

function editDistance(from: string, to: string): number {
  let row = Array.from({ length: to.length + 1 }, (_, index) => index);
  for (let line = 0; line < from.length; line++) {
    const above = row;
    row = [line + 1];
    for (let at = 0; at < to.length; at++) {
      const replacing = (above[at] ?? 0) + (from[line] === to[at] ? 0 : 1);
      row.push(Math.min(replacing, (above[at + 1] ?? 0) + 1, (row[at] ?? 0) + 1));
    }
  }
  return row[to.length] ?? 0;
}
