import type { Entry } from "@awf/client";
import { useMemo, useRef, useState } from "preact/hooks";
import { Problem } from "../../parts/labels.tsx";
import { TextForm } from "../../parts/text-form.tsx";
import { reasonOf } from "../../state/api.ts";
import { draftOf, draftsUnder, writeDraft } from "../../state/drafts.ts";
import { warn } from "../../state/warnings.ts";
import { deliver, type Envelope, envelopeTo } from "./deliver.ts";
import { fieldsOf, type Typed } from "./event-fields.ts";
import { EventForm } from "./event-form.tsx";
import { type Recipient, recipientsOf } from "./recipients.ts";

/**
 * The form for a message or an event. Each recipient has a draft, and the latest is shown first.
 */
export function Composer({ run, entries }: { run: string; entries: readonly Entry[] }) {
  const open = useMemo(() => recipientsOf(entries), [entries]);
  // The key has the run's start time, since a pruned run or another project's may share its name.
  const keyOf = ({ key }: Pick<Recipient, "key">) => `message ${run} ${entries[0]?.at} ${key}`;
  const drafted = draftsUnder<Envelope>(keyOf({ key: "" }))
    .sort((a, b) => b.writtenAt - a.writtenAt)
    .map(({ to }) => to.recipient);
  const [picked, setPicked] = useState<Recipient | undefined>(drafted[0]);
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState<string>();
  /**
   * Keeps the id of an event that was sent with every field empty, and so has no draft to hold it.
   */
  const unwritten = useRef<Envelope | undefined>(undefined);

  // A picked recipient stays picked when its route closes, so a draft never goes to someone else.
  const isOpen = ({ key }: Recipient) => open.some((other) => other.key === key);
  const to = open.find(({ key }) => key === picked?.key) ?? picked ?? open[0];
  if (!to || (open.length + drafted.length === 0 && !problem)) return null;
  const offered = [...new Map([...open, ...drafted, to].map((it) => [it.key, it])).values()];
  const draft = draftOf<Envelope>(keyOf(to));
  const text = draft?.text ?? "";

  const write = (recipient: Recipient, written: string) => {
    setPicked(recipient);
    writeDraft(keyOf(recipient), envelopeTo(recipient), written);
  };
  /** Moves the text to the new recipient, unless that recipient already has a draft. */
  const pick = (next: Recipient) => {
    const moves = to.kind !== "event" && next.kind !== "event" && !draftOf(keyOf(next));
    if (moves) {
      write(to, "");
      write(next, text);
    }
    setPicked(next);
    setProblem(undefined);
    unwritten.current = undefined;
  };
  const send = async () => {
    unwritten.current ??= envelopeTo(to);
    setBusy(true);
    setProblem(undefined);
    try {
      const id = (draft?.to ?? unwritten.current).id;
      const notice = await deliver(run, { recipient: to, id }, text);
      if (notice) warn(`${run}: ${notice}`);
      unwritten.current = undefined;
      write(to, "");
    } catch (error) {
      setProblem(reasonOf(error));
    }
    setBusy(false);
  };
  const writeFields = (typed: Typed) =>
    write(to, Object.values(typed).some(Boolean) ? JSON.stringify(typed) : "");

  return (
    <div class="composer">
      <label>
        To
        <select
          value={to.key}
          disabled={busy}
          onChange={({ currentTarget }) => pick(offered[currentTarget.selectedIndex] ?? to)}
        >
          {offered.map((recipient) => (
            <option key={recipient.key} value={recipient.key}>
              {isOpen(recipient) ? recipient.label : `${recipient.label} (closed)`}
            </option>
          ))}
        </select>
      </label>
      {to.kind === "event" ? (
        <EventForm
          fields={fieldsOf(to.schema)}
          typed={JSON.parse(text || "{}")}
          busy={busy}
          onType={writeFields}
          onSend={send}
        />
      ) : (
        <TextForm
          label="Your message"
          placeholder="Your message"
          action="Send"
          shortcut="m"
          text={text}
          busy={busy}
          onText={(written) => write(to, written)}
          onSend={send}
        />
      )}
      <Problem>{problem}</Problem>
    </div>
  );
}
