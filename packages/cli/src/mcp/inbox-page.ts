import type { Client, InboxItem, InboxOptions, RecordOptions } from "@awf/client";
import { cursorAt, withRecord } from "@awf/client/internal";
import { itemKey, unreadMessages } from "@awf/client/internal/item-states";

/** A coding agent truncates a long tool result, and the cursor would then skip the lost items. */
const PAGE_CHARACTERS = 20_000;

export interface InboxPage {
  /** The cursor from which the next page is read. Absent while the record is empty. */
  readonly cursor?: string;
  /** There are items after this page. */
  readonly more?: true;
  readonly items: readonly PageItem[];
}

/** A message with `behind` stays unread until the question with that id is answered. */
type PageItem = InboxItem & { readonly behind?: string };

export async function readInboxPage(
  client: Client,
  place: RecordOptions,
  options: InboxOptions,
): Promise<InboxPage> {
  if (options.open) {
    // Take the cursor first, so that a question which opens meanwhile is reported twice and not
    // missed.
    const cursor = await latestCursor(place);
    return { cursor, items: await client.inbox(options) };
  }
  const all = await client.inbox(options);
  const page = firstPage(all);
  return {
    cursor: page.at(-1)?.cursor ?? options.after,
    ...(page.length < all.length && { more: true }),
    items: await markUnread(page, place),
  };
}

function latestCursor(place: RecordOptions): Promise<string | undefined> {
  return withRecord(place, async (record) => {
    const store = await record.open();
    return store && cursorAt(store, await store.head());
  });
}

/** The items that fit on a page. The first item is always included, however long it is. */
function firstPage(items: readonly InboxItem[]): readonly InboxItem[] {
  let size = 0;
  const end = items.findIndex((item, index) => {
    size += JSON.stringify(item).length;
    return index > 0 && size > PAGE_CHARACTERS;
  });
  return end < 0 ? items : items.slice(0, end);
}

async function markUnread(items: readonly InboxItem[], place: RecordOptions): Promise<PageItem[]> {
  const unread = await unreadMessages(items, place);
  return items.map((item) =>
    item.kind === "message" ? { ...item, behind: unread.get(itemKey(item))?.behind } : item,
  );
}
