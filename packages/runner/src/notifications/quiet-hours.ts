const MINUTE_MS = 60_000;
const HOURS = /^([01]?\d|2[0-3]):([0-5]\d) ?- ?([01]?\d|2[0-4]):([0-5]\d)$/;
const DAY_MINUTES = 24 * 60;

/** Minutes after local midnight. `from` is quiet, and `to` is not. */
export interface QuietHours {
  readonly from: number;
  readonly to: number;
}

/** Undefined unless `text` is two different times of day, as in `23:00-07:00`. */
export function parseQuietHours(text: string): QuietHours | undefined {
  const match = HOURS.exec(text);
  if (!match) return undefined;
  const from = Number(match[1]) * 60 + Number(match[2]);
  const to = Number(match[3]) * 60 + Number(match[4]);
  return to > DAY_MINUTES || from === to % DAY_MINUTES ? undefined : { from, to };
}

export function isQuiet(hours: QuietHours | undefined, time: number): boolean {
  if (!hours) return false;
  const date = new Date(time);
  const minute = date.getHours() * 60 + date.getMinutes();
  const { from, to } = hours;
  return from < to ? from <= minute && minute < to : from <= minute || minute < to;
}

/**
 * When the quiet hours end. Steps by minutes, since daylight saving time may skip or repeat the
 * end.
 */
export function quietUntil(hours: QuietHours | undefined, now: number): number | undefined {
  if (!isQuiet(hours, now)) return undefined;
  let time = now - (now % MINUTE_MS);
  while (isQuiet(hours, time)) time += MINUTE_MS;
  return time;
}
