/**
 * Samples each contender in turn, round after round, so that a change in the machine's load falls
 * on all alike. The order rotates, and the warm-up rounds are thrown away. Those in `slow` sit out
 * three rounds in four. Gives each contender's samples, by name.
 */
export async function interleave(contenders, { rounds, warmUp = 1, slow = [] }) {
  const names = Object.keys(contenders);
  const samples = Object.fromEntries(names.map((name) => [name, []]));
  for (let round = 0; round < warmUp + rounds; round++) {
    for (let place = 0; place < names.length; place++) {
      const name = names[(round + place) % names.length];
      if (slow.includes(name) && round % 4 !== 0) continue;
      const sample = await contenders[name](round);
      if (round >= warmUp) samples[name].push(sample);
    }
  }
  return samples;
}

/** As `interleave`, giving each contender's median. */
export async function medians(contenders, options) {
  const samples = Object.entries(await interleave(contenders, options));
  return Object.fromEntries(samples.map(([name, values]) => [name, percentile(values, 50)]));
}

/** By nearest rank, so always a value that was measured. */
export function percentile(values, rank) {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.ceil((rank / 100) * sorted.length) - 1];
}

/** Milliseconds that `work` takes. */
export async function time(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/** Milliseconds on a clock that all of the machine's processes share. */
export const now = () => Number(process.hrtime.bigint()) / 1e6;
