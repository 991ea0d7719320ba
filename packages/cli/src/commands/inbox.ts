import { inbox as readInbox } from "@awf/client";
import { locate } from "@awf/client/coordinator";
import { currentHolds, itemKey, unreadInAskingRuns } from "@awf/client/internal/item-states";
import { type Duration, isAwfError, parseDuration } from "@awf/core";
import { type PlaceOptions, placeFlags } from "../place/flags.ts";
import { placeToList } from "../place/subfolder.ts";
import { inboxLines } from "../terminal/inbox-lines.ts";
import { unreadLine } from "../terminal/message-lines.ts";
import { stderr, stdout } from "../terminal/output.ts";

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
  // A named run is looked for in every project, so only a listing needs the enclosing project.
  const options = given.run === undefined ? { ...given, ...placeToList(given) } : given;
  await refuseNewerRun(options);
  if (options.wait !== undefined) parseDuration(options.wait, "--wait");
  const items = await readInbox({ ...options, wait: options.wait as Duration | undefined });
  if (json) {
    stdout.json(items);
    return 0;
  }

  // A question's end always follows the question, so `items` includes the end if there is one.
  const ends = items.filter(({ kind }) => kind === "answered" || kind === "expired");
  const ended = new Set(ends.map(itemKey));
  const place = placeFlags(options);
  const stillHeld = await currentHolds(items, options);
  const unread = await unreadInAskingRuns(items, options);
  const requests = items.filter(({ kind }) => kind === "request");
  const latest = new Map(requests.map((item) => [itemKey(item), item]));
  stdout.lines(
    items.flatMap((item) => {
      if (item.kind === "request" && latest.get(itemKey(item)) !== item) return [];
      const asks = item.kind === "request" || (item.kind === "message" && item.asks === true);
      const open = asks ? !ended.has(itemKey(item)) : stillHeld.has(item);
      const waiting = item.kind === "message" ? unread.get(itemKey(item)) : undefined;
      return [...inboxLines(item, { open, place }), ...(waiting ? [unreadLine(waiting)] : [])];
    }),
  );
  if (items.length === 0 && options.wait === undefined && process.stdout.isTTY) {
    stderr.lines([options.open ? "No question is open." : "Nothing to read."]);
  }
  return 0;
}

/**
 * Refuses a run that a newer awf wrote. The inbox skips unknown entries, so it would show only a
 * part.
 */
async function refuseNewerRun({ run, cwd, runRoot }: InboxOptions): Promise<void> {
  if (run === undefined) return;
  await locate({ run, cwd, runRoot }).catch((error) => {
    // Reading the inbox reports any other failure, or waits for the run to appear.
    if (isAwfError(error, "unsupported-version")) throw error;
  });
}
