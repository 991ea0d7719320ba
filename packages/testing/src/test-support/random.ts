/** A small seeded generator (mulberry32), so that a seed names one whole scenario. */
export function randomFrom(seed) {
  let state = seed;
  const next = () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
  const between = (low, high) => low + Math.floor(next() * (high - low + 1));
  return {
    between,
    chance: (odds) => next() < odds,
    pick: (list) => list[between(0, list.length - 1)],
    times: (low, high, make) =>
      Array.from({ length: between(low, high) }, (_, index) => make(index)),
  };
}
