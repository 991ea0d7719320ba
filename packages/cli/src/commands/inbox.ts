import { inbox as readInbox } from "@awf/client";
import { locate } from "@awf/client/coordinator";
import { type Duration, type InboxItem, isAwfError, parseDuration } from "@awf/core";
import { holdOf } from "@awf/core/internal";
import { inboxLines } from "../terminal/inbox-lines.ts";
import { stderr, stdout } from "../terminal/output.ts";
import { type PlaceOptions, placeFlags } from "./place.ts";
import { listedPlace } from "./subfolder.ts";

interface InboxOptions extends PlaceOptions {
  readonly run?: string;
  readonly open?: boolean;
  readonly workflow?: string;
  readonly as?: string;
  readonly after?: string;
  readonly wait?: string;
  readonly json?: boolean;
}

export async function inbox({ json, ...given }: InboxOptions): Promise<number> {
  // A run that is named is looked for in every project.
  const options = given.run === undefined ? { ...given, ...listedPlace(given) } : given;
  await refuseNewerRun(options);
  if (options.wait !== undefined) parseDuration(options.wait, "--wait");
  const items = await readInbox({ ...options, wait: options.wait as Duration | undefined });
  if (json) {
    stdout.json(items);
    return 0;
  }

  // A question's end comes after it, so it is among the items if it has happened.
  const ends = items.filter(({ kind }) => kind === "answered" || kind === "expired");
  const ended = new Set(ends.map(questionKey));
  const place = placeFlags(options);
  const standing = await standingHolds(items, options);
  stdout.lines(
    items.flatMap((item) => {
      const asks = item.kind === "message" && item.asks === true;
      const open = asks ? !ended.has(questionKey(item)) : standing.has(item);
      return inboxLines(item, { open, place });
    }),
  );
  if (items.length === 0 && options.wait === undefined && process.stdout.isTTY) {
    stderr.lines([options.open ? "No question is open." : "Nothing to read."]);
  }
  return 0;
}

/** The inbox skips entries that it does not know, and so would show only a part of such a run. */
async function refuseNewerRun({ run, cwd, runRoot }: InboxOptions): Promise<void> {
  if (run === undefined) return;
  await locate({ run, cwd, runRoot }).catch((error) => {
    // Reading the inbox reports any other failure, or waits for the run to appear.
    if (isAwfError(error, "unsupported-version")) throw error;
  });
}

/** No item says that a hold has lifted, so each run is asked. */
async function standingHolds(
  items: readonly InboxItem[],
  { cwd, runRoot }: PlaceOptions,
): Promise<Set<InboxItem>> {
  const latest = new Map(items.flatMap((item) => (item.kind === "held" ? [[item.ref, item]] : [])));
  const standing = new Set<InboxItem>();
  for (const [run, item] of latest) {
    const found = await locate({ run, cwd, runRoot }).catch(() => undefined);
    if (!found || holdOf(found.state)) standing.add(item);
  }
  return standing;
}

function questionKey(item: InboxItem): string {
  return `${item.ref} ${"id" in item ? item.id : ""}`;
}
