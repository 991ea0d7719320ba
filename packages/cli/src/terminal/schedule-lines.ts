import type { ScheduleListing, SlotNews } from "@awf/runner/internal/schedules";
import { localTime } from "./local-time.ts";
import { headline } from "./quoting.ts";

/** How many of a schedule's latest slots the listing shows. `--json` has more. */
const SHOWN = 3;
/** A slot that has been due for longer than this is overdue: nothing is starting schedules. */
const LATE_MS = 60_000;

const MARKS = { starting: "▶", started: "✓", skipped: "!", failed: "✗" } as const;

export function scheduleLines(schedule: ScheduleListing): string[] {
  const { name, cron, tz, file, nextAt, slots } = schedule;
  return [
    `${name}  ${cron} (${tz})  ${file}`,
    ...slots
      .slice(-SHOWN)
      .flatMap(({ at, outcome, ref, why }) =>
        headline(
          `  ${MARKS[outcome]} ${localTime(at)} ${outcome}${ref ? ` ${ref}` : ""}${why ? `: ${why}` : ""}`,
        ),
      ),
    nextLine(nextAt),
  ];
}

export function nextLine(nextAt: number | undefined): string {
  if (nextAt === undefined) return "  next: never";
  return nextAt > Date.now() - LATE_MS
    ? `  next: ${localTime(nextAt)}`
    : `  ! ${localTime(nextAt)} is overdue. Run \`awf tick\` now, and \`awf service install\` for the next time.`;
}

export function slotLines({ runRoot, schedule, slot, outcome, ref, why }: SlotNews): string[] {
  if (outcome === "started" && why) return headline(`! ${ref} (${runRoot}): ${why}`);
  if (outcome === "started") return [`✓ ${ref} started by its schedule (${runRoot})`];
  const what = slot === undefined ? "" : ` its run of ${localTime(slot)}`;
  const verb = outcome === "skipped" ? "skipped" : "could not start";
  return headline(`${MARKS[outcome]} The schedule ${schedule} ${verb}${what} (${runRoot}): ${why}`);
}
