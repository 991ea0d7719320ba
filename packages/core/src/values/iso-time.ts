const HOUR_MS = 3_600_000;

let latest = { hour: Number.NaN, text: "" };

/**
 * A faster `toISOString`, whose cost shows in a long inbox. Neighbouring items tend to be in the
 * same hour, so the text up to the hour is cached.
 */
export function isoTime(time: number): string {
  const whole = Math.trunc(time);
  const hour = Math.floor(whole / HOUR_MS) * HOUR_MS;
  if (hour !== latest.hour)
    latest = { hour, text: new Date(hour).toISOString().slice(0, -"00:00.000Z".length) };
  const ms = whole - hour;
  return `${latest.text}${digits(ms / 60_000, 2)}:${digits((ms / 1000) % 60, 2)}.${digits(ms % 1000, 3)}Z`;
}

function digits(value: number, width: number): string {
  return String(Math.floor(value)).padStart(width, "0");
}
