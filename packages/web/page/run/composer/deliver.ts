import type { EmitResult, Receipt } from "@awf/client";
import { holdText, notReadYet, receiptNotice } from "../../parts/receipt.ts";
import { postOrGiveUp } from "../../state/api.ts";
import { author } from "../../state/settings.ts";
import { dataOf, fieldsOf } from "./event-fields.ts";
import type { Recipient } from "./recipients.ts";

/** A draft's recipient and id. The server ignores a second send with the same id. */
export interface Envelope {
  readonly recipient: Recipient;
  readonly id: string;
}

export function envelopeTo(recipient: Recipient): Envelope {
  return { recipient, id: `web-${crypto.getRandomValues(new BigUint64Array(1))}` };
}

/**
 * Resolves once the text is recorded, with a warning if the run is not reading it yet. For an
 * event, `text` is what the user typed in the event's fields, as JSON.
 */
export async function deliver(run: string, { recipient: to, id }: Envelope, text: string) {
  if (to.kind === "agent") {
    const message = { run, agent: to.agent, as: to.as, text, messageId: id, author: author() };
    return receiptNotice(await postOrGiveUp<Receipt>("send", message));
  }
  const data =
    to.kind === "code"
      ? { text, author: author() }
      : dataOf(fieldsOf(to.schema), JSON.parse(text || "{}"));
  const event = { run, event: to.event, data, eventId: id };
  const { why, held } = await postOrGiveUp<EmitResult>("emit", event);
  const unread = held ? holdText(held) : why;
  return unread && notReadYet(unread);
}
