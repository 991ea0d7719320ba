import * as client from "@awf/client";
import { keepSweepingNotifications, sweepNotifications } from "@awf/runner/internal/notifications";
import {
  keepStartingSchedules,
  type SlotNews,
  startDueSchedules,
} from "@awf/runner/internal/schedules";
import { warn } from "../loading/loading-here.ts";
import type { PlaceOptions } from "../place/flags.ts";
import { divertStdout, stderr, stdout } from "../terminal/output.ts";
import { slotLines } from "../terminal/schedule-lines.ts";
import { tickedLines } from "../terminal/ticked-lines.ts";

interface TickOptions extends PlaceOptions {
  readonly watch?: boolean;
  readonly json?: boolean;
}

export async function tick({ watch, json, ...place }: TickOptions): Promise<number> {
  const print = (ticked: client.Ticked) =>
    json ? stdout.json([{ v: 1, ...ticked }]) : stdout.lines(tickedLines(ticked));
  const printSlot = (news: SlotNews) =>
    json ? stdout.json([{ v: 1, ...news }]) : stdout.lines(slotLines(news));
  // The tick itself reports a record that cannot be read.
  const scheduled = { runRoot: place.runRoot, project: place.cwd, warn: () => undefined };
  // What a configuration prints must not get into the JSON.
  divertStdout();
  if (watch) {
    void keepSweepingNotifications(place, warn);
    if (process.stderr.isTTY) stderr.lines(["Waking each run when it is due. Ctrl-C ends this."]);
    await Promise.all([
      forEach(client.keepTicking(place), print),
      forEach(keepStartingSchedules(scheduled), printSlot),
    ]);
    return 0;
  }
  const ticked = await client.tick(place);
  ticked.forEach(print);
  const { slots } = await startDueSchedules(scheduled);
  slots.forEach(printSlot);
  const all = [...ticked, ...slots];
  if (all.length === 0 && !json && process.stdout.isTTY) stderr.lines(["No run is due."]);
  await sweepNotifications(place, warn);
  return all.some(({ outcome }) => outcome === "failed") ? 1 : 0;
}

async function forEach<Item>(items: AsyncIterable<Item>, use: (item: Item) => void): Promise<void> {
  for await (const item of items) use(item);
}
