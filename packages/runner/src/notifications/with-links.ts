import { messageOf } from "@awf/core";
import type { NotifyItem, RunNotifyItem } from "@awf/workflow";
import { linkTo } from "../links/question-link.ts";
import type { Warn } from "../loading/load-file.ts";
import type { Source } from "./backlog.ts";

/**
 * Adds a link to each open question in the item. If a link cannot be made, the question goes
 * without.
 */
export async function withLinks(
  item: NotifyItem,
  origin: string | undefined,
  { store, warn }: Pick<Source, "store"> & { readonly warn: Warn },
): Promise<NotifyItem> {
  if (origin === undefined || item.kind === "test") return item;
  const linked = async (news: RunNotifyItem): Promise<RunNotifyItem> => {
    if (news.on !== "question" || news.closed) return news;
    if (news.kind !== "message" && news.kind !== "request") return news;
    const link = await linkTo(store, origin, news).catch((error) =>
      warn(`The notification of ${news.ref} has no link: ${messageOf(error)}`),
    );
    return link ? { ...news, link } : news;
  };
  if (item.kind !== "digest") return linked(item);
  const items: RunNotifyItem[] = [];
  for (const news of item.items) items.push(await linked(news));
  return { ...item, items };
}
