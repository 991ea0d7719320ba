import type { RunListing } from "@awf/client";
import { counted } from "../format.ts";
import { HoldCard } from "../parts/hold-card.tsx";
import { Empty } from "../parts/labels.tsx";
import { hasUnsent } from "../state/answering.ts";
import { get } from "../state/api.ts";
import { connection } from "../state/connection.ts";
import { cards, clearClosed, openCount } from "../state/questions.ts";
import { unreadReports } from "../state/reports.ts";
import { useLive } from "../state/use-live.ts";
import { useLinkedCard } from "./linked-card.ts";
import { Paged } from "./paged.tsx";
import { QuestionCard } from "./question-card.tsx";
import { RecentRuns } from "./recent-runs.tsx";
import { UnreadReports } from "./unread-reports.tsx";

export function InboxView() {
  const recent = useLive("recent", () => get<{ runs: RunListing[] }>("runs", { limit: 8 }));
  const holds = useLive("held", () => get<{ runs: RunListing[] }>("runs", { held: 1 })).value?.runs;
  const linked = useLinkedCard();
  const runs = recent.value?.runs;
  const all = cards.value;
  const open = openCount.value;
  const done = all.filter((card) => card.end && !hasUnsent(card));
  const isEmpty = all.length === 0 && holds?.length === 0 && unreadReports.value.length === 0;
  const { state } = connection.value;
  if (state === "connecting") return null;
  return (
    <div class={runs?.length === 0 ? "" : "columns"}>
      <section aria-label="Questions">
        <div class="heading">
          <h1>Inbox</h1>
          <span class="aside" role="status">
            {open > 0 && `${counted(open, "open question")}, oldest first`}
          </span>
          {done.length > 0 && (
            <button type="button" class="quiet" onClick={() => done.forEach(clearClosed)}>
              Clear closed
            </button>
          )}
        </div>
        {holds?.map(({ ref, held }) => held && <HoldCard key={ref} run={ref} held={held} />)}
        <Paged least={linked + 1}>
          {all.map((card) => (
            <QuestionCard key={card.key} card={card} inInbox />
          ))}
        </Paged>
        <UnreadReports />
        {isEmpty && state === "live" && runs && <NoQuestions noRuns={!runs[0]} />}
      </section>
      {runs?.[0] && <RecentRuns runs={runs.toReversed()} />}
    </div>
  );
}

function NoQuestions({ noRuns }: { noRuns: boolean }) {
  return (
    <Empty icon="tray" title="Nothing waits for you">
      <p>When an agent or a workflow asks a participant, the question shows here at once.</p>
      {noRuns ? (
        <>
          <p>This project has no runs yet. Start one in its folder:</p>
          <pre>{"awf init\nawf run hello.ts --rehearse hello.rehearsal.ts"}</pre>
        </>
      ) : (
        <p>
          Until then, <a href="#/runs">open a run</a> to watch it or to message an agent.
        </p>
      )}
    </Empty>
  );
}
