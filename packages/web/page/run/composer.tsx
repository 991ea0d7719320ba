import type { EmitResult, Entry, Receipt, RunDescription } from "@awf/client";
import { useMemo, useRef, useState } from "preact/hooks";
import { Problem } from "../parts/labels.tsx";
import { holdText, receiptNotice } from "../parts/receipt.ts";
import { TextForm } from "../parts/text-form.tsx";
import { post, reasonOf } from "../state/api.ts";
import { author } from "../state/stored.ts";
import { useDraft } from "../state/use-draft.ts";
import { type Recipient, recipientsOf } from "./recipients.ts";

export function Composer({ run, entries }: { run: RunDescription; entries: readonly Entry[] }) {
  const recipients = useMemo(() => recipientsOf(entries), [entries]);
  const [picked, setPicked] = useState<Recipient>();
  const [draft, setDraft] = useDraft(run.ref);
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState<string>();
  // Kept for a second try of the same text, which is then a duplicate if the first got through.
  const tried = useRef({ sent: "", eventId: "" });

  // What is half written never goes to someone else because a route has closed.
  const to = picked ?? recipients[0];
  if (!to || (recipients.length === 0 && draft === "" && !problem)) return null;
  const gone = !recipients.some(({ label }) => label === to.label);
  const offered = gone ? [to, ...recipients] : recipients;

  const send = async () => {
    const sent = `${to.label}\n${draft}`;
    if (tried.current.sent !== sent)
      tried.current = { sent, eventId: `web-${crypto.getRandomValues(new BigUint64Array(1))}` };
    setBusy(true);
    try {
      setProblem(await deliver(run.ref, to, draft, tried.current.eventId));
      setDraft("");
      tried.current.sent = "";
    } catch (error) {
      setProblem(reasonOf(error));
    }
    setBusy(false);
  };

  return (
    <div class="composer">
      <label>
        To
        <select
          value={to.label}
          onChange={({ currentTarget }) => setPicked(offered[currentTarget.selectedIndex])}
        >
          {offered.map(({ label }) => (
            <option key={label}>{label}</option>
          ))}
        </select>
      </label>
      <TextForm
        label="Your message"
        placeholder={to.kind === "event" ? "The event's data, as JSON" : "Your message"}
        action="Send"
        shortcut="m"
        text={draft}
        busy={busy}
        onText={(text) => {
          setPicked(to);
          setDraft(text);
        }}
        onSend={send}
      />
      <Problem>{problem}</Problem>
    </div>
  );
}

/** Resolves once it is on record, with a notice if nothing is there to read it yet. */
async function deliver(run: string, to: Recipient, text: string, eventId: string) {
  if (to.kind === "agent")
    return receiptNotice(await post<Receipt>("send", { run, agent: to.agent, as: to.as, text }));
  const data = to.kind === "code" ? { text, author: author() } : parsed(text);
  const { why, held } = await post<EmitResult>("emit", { run, event: to.event, data, eventId });
  const unread = held ? holdText(held) : why;
  return unread && `Kept, but not read yet. ${unread}`;
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Error(`An event's data is JSON, such as {"ok":true}. ${reasonOf(error)}`);
  }
}
