import { inbox as readInbox } from "@awf/client";
import { type Duration, type InboxItem, parseDuration } from "@awf/core";
import { inboxLines } from "../terminal/inbox-lines.ts";
import { stderr, stdout } from "../terminal/output.ts";
import { type PlaceOptions, placeFlags } from "./place.ts";

interface InboxOptions extends PlaceOptions {
  readonly run?: string;
  readonly open?: boolean;
  readonly workflow?: string;
  readonly as?: string;
  readonly after?: string;
  readonly wait?: string;
  readonly json?: boolean;
}

export async function inbox({ json, ...options }: InboxOptions): Promise<number> {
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
  stdout.lines(
    items.flatMap((item) => {
      const open = item.kind === "message" && item.asks === true && !ended.has(questionKey(item));
      return inboxLines(item, { open, place });
    }),
  );
  if (items.length === 0 && options.wait === undefined && process.stdout.isTTY) {
    stderr.lines([options.open ? "No question is open." : "Nothing to read."]);
  }
  return 0;
}

function questionKey(item: InboxItem): string {
  return `${item.ref} ${"id" in item ? item.id : ""}`;
}
