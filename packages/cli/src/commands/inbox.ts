import { inbox as readInbox } from "@awf/client";
import { locate } from "@awf/client/coordinator";
import {
  type Duration,
  type InboxItem,
  isAwfError,
  parseDuration,
  type UnreadMessage,
} from "@awf/core";
import { holdOf, unreadBehindQuestions } from "@awf/core/internal";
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
  const ended = new Set(ends.map(questionKey));
  const place = placeFlags(options);
  const stillHeld = await currentHolds(items, options);
  const unread = await unreadMessages(items, options);
  const requests = items.filter(({ kind }) => kind === "request");
  const latest = new Map(requests.map((item) => [questionKey(item), item]));
  stdout.lines(
    items.flatMap((item) => {
      if (item.kind === "request" && latest.get(questionKey(item)) !== item) return [];
      const asks = item.kind === "request" || (item.kind === "message" && item.asks === true);
      const open = asks ? !ended.has(questionKey(item)) : stillHeld.has(item);
      const waiting = item.kind === "message" ? unread.get(questionKey(item)) : undefined;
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

/**
 * The `held` items whose runs are still held. No item marks a hold's end, so this reads each run.
 */
async function currentHolds(
  items: readonly InboxItem[],
  { cwd, runRoot }: PlaceOptions,
): Promise<Set<InboxItem>> {
  const latest = new Map(items.flatMap((item) => (item.kind === "held" ? [[item.ref, item]] : [])));
  const stillHeld = new Set<InboxItem>();
  for (const [run, item] of latest) {
    const found = await locate({ run, cwd, runRoot }).catch(() => undefined);
    if (!found || holdOf(found.state)) stillHeld.add(item);
  }
  return stillHeld;
}

/**
 * The messages that wait behind an open question. No item marks a message as read, so this reads
 * each run that has a question open.
 */
async function unreadMessages(
  items: readonly InboxItem[],
  { run: named, workflow, cwd, runRoot }: InboxOptions,
): Promise<Map<string, UnreadMessage>> {
  const unread = new Map<string, UnreadMessage>();
  const written = new Set(items.flatMap((it) => (it.kind === "message" && it.via ? it.ref : [])));
  if (written.size === 0) return unread;
  const open = await readInbox({ run: named, workflow, cwd, runRoot, open: true });
  for (const ref of new Set(open.flatMap((item) => (written.has(item.ref) ? item.ref : [])))) {
    const found = await locate({ run: ref, cwd, runRoot }).catch(() => undefined);
    for (const message of found ? unreadBehindQuestions(found.state) : [])
      unread.set(questionKey({ ref, id: message.id }), message);
  }
  return unread;
}

function questionKey(item: { readonly ref: string; readonly id?: string }): string {
  return `${item.ref} ${item.id ?? ""}`;
}
