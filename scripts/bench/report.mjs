// What a measure makes its rows with.

/**
 * A row with no target only informs.
 * @typedef {object} Row
 * @property {string} measure What was measured, in plain words.
 * @property {string} [awf]
 * @property {string} [beside] What awf is compared with.
 * @property {string} [figure] The ratio of the two.
 * @property {string} [target]
 * @property {boolean} [met]
 * @property {boolean} [failed]
 */

/** @param {number} value */
export const figure = (value) => value.toLocaleString("en", { maximumSignificantDigits: 3 });
/** @param {number} value */
export const ms = (value) => `${figure(value)} ms`;
/** @param {number} value */
export const megabytes = (value) => `${figure(value)} MB`;
/** @param {number} ratio */
export const times = (ratio) => `${ratio.toFixed(2)}×`;

/**
 * The milliseconds that awf adds, or saves.
 * @param {number} awf
 * @param {number} other
 */
export const added = (awf, other) => `${awf < other ? "−" : "+"}${ms(Math.abs(awf - other))}`;

/**
 * The `figure` cell for two times: their ratio, and the milliseconds that awf adds.
 * @param {number} awf
 * @param {number} other
 */
export const timeRatio = (awf, other) => `${times(awf / other)} (${added(awf, other)})`;

/**
 * The cells that judge awf's time against another, which is `undefined` if it was not measured.
 * @param {number} limit
 * @param {number} awf
 * @param {number | undefined} other
 * @param {string} of
 */
export function timeAtMost(limit, awf, other, of) {
  const target = `at most ${limit}× ${of}`;
  if (other === undefined) return { target };
  return { target, figure: timeRatio(awf, other), met: awf / other <= limit };
}

/**
 * As `timeAtMost`, where awf should be `limit` times as fast. The times are those of one `unit`.
 * @param {number} limit
 * @param {number} awf
 * @param {number | undefined} other
 * @param {string} of
 * @param {string} unit
 */
export function speedAtLeast(limit, awf, other, of, unit) {
  const target = `at least ${limit}× as fast as ${of}`;
  if (other === undefined) return { target };
  const ratio = other / awf;
  return {
    target,
    figure: `${times(ratio)} (${added(awf, other)} a ${unit})`,
    met: ratio >= limit,
  };
}

/**
 * The cells that judge a ratio of anything but times.
 * @param {number} limit
 * @param {number} ratio
 * @param {string} of
 */
export function atMost(limit, ratio, of) {
  return { target: `at most ${limit}× ${of}`, figure: times(ratio), met: ratio <= limit };
}

/**
 * The `beside` cell: each named figure that was measured.
 * @template {string} Name
 * @param {Partial<Record<Name, number>>} figures
 * @param {readonly Name[]} names
 * @param {(value: number) => string} format
 */
export function beside(figures, names, format) {
  return names
    .flatMap((name) => {
      const value = figures[name];
      return value === undefined ? [] : [`${name} ${format(value)}`];
    })
    .join("; ");
}
