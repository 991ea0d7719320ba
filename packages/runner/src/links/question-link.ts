// A link that reads and answers one question or request. Notifications make them, and `awf serve` takes them.
import type { RecordOptions } from "@awf/client";
import { withRecord } from "@awf/client/internal";
import { type InboxItem, inboxItemOf, parseRunRef, type Store } from "@awf/core";
import { ensureLinkKey, readLinkKey } from "./link-key.ts";
import { claimOf, tokenFor } from "./link-token.ts";

export { isOrigin } from "./origin.ts";

/** The path of the link's page. */
export const LINK_PAGE = "/q";

export type LinkedQuestion = Extract<InboxItem, { kind: "message" | "request" }>;

interface Named {
  readonly ref: string;
  readonly id: string;
}

/**
 * The link to a question, or `undefined` if the question has closed. The token is in the fragment,
 * which a browser sends to no server or proxy.
 */
export async function linkTo(
  store: Store,
  origin: string,
  named: Named,
): Promise<string | undefined> {
  const found = await answerable(store, named);
  if (!found) return undefined;
  const { ref, id, participant } = found.question;
  const signer = { key: await ensureLinkKey(), record: store.id };
  const token = tokenFor({ ref, createdAt: found.createdAt, participant, id }, signer);
  return `${origin}${LINK_PAGE}#${token}`;
}

/**
 * The question that a token is for. `foreign` unless this `AWF_HOME` signed the token for this
 * record.
 */
export function questionOfLink(
  record: RecordOptions,
  token: string,
): Promise<LinkedQuestion | "closed" | "foreign"> {
  return withRecord(record, async (handle) => {
    const key = await readLinkKey();
    const store = key && (await handle.open());
    const claim = key && store && claimOf(token, { key, record: store.id });
    if (!store || !claim) return "foreign";
    const found = await answerable(store, claim);
    const isSame =
      found?.createdAt === claim.createdAt && found.question.participant === claim.participant;
    return isSame ? datedFromOpening(store, found.question) : "closed";
  });
}

/**
 * Dates a request from its first revision. The page matches a draft by `at`, so a reminder must not
 * change it.
 */
async function datedFromOpening(store: Store, question: LinkedQuestion): Promise<LinkedQuestion> {
  if (question.kind !== "request" || !question.updated) return question;
  const entries = await store.read(question.ref, 0);
  const opening = entries.find((entry) => entry.type === "request" && entry.id === question.id);
  return opening ? { ...question, at: new Date(opening.at).toISOString() } : question;
}

/**
 * The open question that a link may answer. A request for permission never counts, because whoever
 * sees a notification must not get to run a command.
 */
async function answerable(
  store: Store,
  { ref, id }: Named,
): Promise<{ question: LinkedQuestion; createdAt: number } | undefined> {
  const open = await store.openQuestions({ ref });
  const entry = open.find(({ entry }) => "id" in entry && entry.id === id)?.entry;
  if (!entry) return undefined;
  if (entry.type === "message") {
    const { permission, until = Infinity } = entry.asks ?? {};
    // Check the deadline here: with no live attempt, nothing has recorded that the question
    // expired.
    if (permission !== undefined || until <= Date.now()) return undefined;
  }
  const item = inboxItemOf(ref, entry);
  const [run] = await store.runs(parseRunRef(ref));
  if (!run || (item?.kind !== "message" && item?.kind !== "request")) return undefined;
  // Labels are for the operator's own programs.
  const question = item.kind === "request" ? { ...item, labels: undefined } : item;
  return { question, createdAt: run.createdAt };
}
