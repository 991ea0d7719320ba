import type { ItemDescription, RunDescription } from "@awf/client";
import { usageText } from "@awf/client/internal/figures";
import { escapeControls } from "../../format.ts";
import { Command } from "../../parts/command.tsx";
import { Problem } from "../../parts/labels.tsx";
import { useDraft } from "../../state/use-draft.ts";
import { Retry } from "../actions.tsx";
import { Badge } from "../badge.tsx";
import { TurnList } from "../turn-list.tsx";
import { itemBadge } from "../wording.ts";
import { Changes } from "./changes.tsx";
import { Check, Reason, Section } from "./sections.tsx";

export function ItemDetails({ run, itemKey }: { run: RunDescription; itemKey: string }) {
  // Two lists may each have an item of this key.
  const named = run.items.filter(({ key }) => key === itemKey);
  const item = named.find(({ status }) => status === "failed") ?? named.at(-1);
  if (!item) return <Problem>{`${run.ref} has no item "${itemKey}".`}</Problem>;
  const { key, error, check, usage, onto, diff, branch } = item;
  const turns = run.turns.filter((turn) => `${turn.item}/`.startsWith(`${key}/`));
  const ended = turns.filter(({ ending }) => ending).length;
  return (
    <>
      <p class="facts">
        <Badge of={itemBadge(item)} />
        {onto !== undefined && <span>on {escapeControls(onto)}</span>}
        <span>{usageText(usage)}</span>
      </p>
      {error !== undefined && (
        <Section title="Failure">
          <Reason text={error} check={check} />
          <RetryForm run={run} item={item} />
        </Section>
      )}
      <Check title="Latest check" check={check} />
      {turns.length > 0 && (
        <Section title="Turns">
          <TurnList run={run.ref} turns={turns} item={key} />
        </Section>
      )}
      {(diff ?? branch) && (
        <Changes run={run.ref} of={key} version={JSON.stringify([diff, item.status, ended])} />
      )}
    </>
  );
}

function RetryForm({ run, item }: { run: RunDescription; item: ItemDescription }) {
  const [message, setMessage] = useDraft(`retry ${run.ref} ${item.key}`);
  const step = item.next.find(({ action }) => action === "retry");
  if (!step)
    return run.outcome === "running" ? (
      <p class="aside">It can be retried once the run has ended or parked.</p>
    ) : null;
  return (
    <>
      {[...run.next.filter(({ action }) => action === "login"), step].map((each) => (
        <Command key={each.command} step={each} />
      ))}
      <div class="actions">
        <textarea
          rows={1}
          dir="auto"
          aria-label="A message for its agent"
          placeholder="Optional message"
          value={message}
          onInput={({ currentTarget }) => setMessage(currentTarget.value)}
        />
        <Retry
          run={run.ref}
          item={item.key}
          message={message.trim() === "" ? undefined : message}
          onStarted={() => setMessage("")}
        />
      </div>
    </>
  );
}
