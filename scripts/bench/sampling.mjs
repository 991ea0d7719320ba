/** @typedef {{ rounds: number, warmUp?: number }} Rounds */
/**
 * @template Contenders
 * @typedef {{ [Name in keyof Contenders]: NonNullable<Contenders[Name]> extends (round: number) => infer Sample ? Awaited<Sample>[] : never }} Samples
 */

/**
 * Samples each contender in turn, round after round, so that a change in the machine's load falls
 * on all alike. The order rotates, and the warm-up rounds are thrown away.
 * Gives each contender's samples, by name.
 * @template {Record<string, (round: number) => unknown>} Contenders
 * @param {Contenders} contenders
 * @param {Rounds} options
 */
export async function interleave(contenders, { rounds, warmUp = 1 }) {
  const sides = Object.entries(contenders).map(([name, take]) => ({
    name,
    take,
    kept: /** @type {unknown[]} */ ([]),
  }));
  for (let round = 0; round < warmUp + rounds; round++) {
    const first = round % sides.length;
    for (const { take, kept } of [...sides.slice(first), ...sides.slice(0, first)]) {
      const sample = await take(round);
      if (round >= warmUp) kept.push(sample);
    }
  }
  return /** @type {Samples<Contenders>} */ (
    Object.fromEntries(sides.map(({ name, kept }) => [name, kept]))
  );
}

/**
 * As `interleave`, giving each contender's median.
 * @template {Record<string, (round: number) => number | Promise<number>>} Contenders
 * @param {Contenders} contenders
 * @param {Rounds} options
 */
export async function medians(contenders, options) {
  const samples = await interleave(contenders, options);
  return /** @type {{ [Name in keyof Contenders]: number }} */ (
    percentiles(/** @type {Record<string, number[]>} */ (samples), 50)
  );
}

/**
 * @template {Record<string, number[]>} Lists
 * @param {Lists} samples
 * @param {number} rank
 */
export function percentiles(samples, rank) {
  const ranked = Object.entries(samples).map(([name, values]) => [name, percentile(values, rank)]);
  return /** @type {{ [Name in keyof Lists]: number }} */ (Object.fromEntries(ranked));
}

/**
 * By nearest rank, so always a value that was measured.
 * @param {number[]} values
 * @param {number} rank
 */
export function percentile(values, rank) {
  const sorted = values.toSorted((a, b) => a - b);
  const value = sorted[Math.ceil((rank / 100) * sorted.length) - 1];
  if (value === undefined) throw new Error("A contender gave no samples.");
  return value;
}

/**
 * Milliseconds that `work` takes.
 * @param {() => unknown} work
 */
export async function time(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/** Milliseconds on a clock that all of the machine's processes share. */
export const now = () => Number(process.hrtime.bigint()) / 1e6;

/**
 * The median of one field of the samples.
 * @template {string} Field
 * @param {Record<Field, number>[]} samples
 * @param {Field} field
 */
export function medianOf(samples, field) {
  return percentile(
    samples.map((sample) => sample[field]),
    50,
  );
}
