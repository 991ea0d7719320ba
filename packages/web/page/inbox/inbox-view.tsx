import type { RunListing } from "@awf/client";
import { useState } from "preact/hooks";
import { HoldCard } from "../parts/hold-card.tsx";
import { Empty } from "../parts/labels.tsx";
import { get } from "../state/api.ts";
import { connection } from "../state/connection.ts";
import { cards, clearClosed, openCount } from "../state/questions.ts";
import { useLive } from "../state/use-live.ts";
import { QuestionCard } from "./question-card.tsx";
import { RecentRuns } from "./recent-runs.tsx";

const PAGE = 25;

export function InboxView() {
  const [limit, setLimit] = useState(PAGE);
  const recent = useLive("recent", () => get<{ runs: RunListing[] }>("runs", { limit: 8 }));
  const holds = useLive("held", () => get<{ runs: RunListing[] }>("runs", { held: 1 })).value?.runs;
  const runs = recent.value?.runs;
  const all = cards.value;
  const open = openCount.value;
  const { state } = connection.value;
  if (state === "connecting") return null;
  return (
    <div class={runs?.length === 0 ? "" : "columns"}>
      <section aria-label="Questions">
        <div class="heading">
          <h1>Inbox</h1>
          <span class="aside" role="status">
            {open > 0 && `${open} open question${open === 1 ? "" : "s"}, oldest first`}
          </span>
          {open < all.length && (
            <button type="button" class="quiet" onClick={() => clearClosed()}>
              Clear closed
            </button>
          )}
        </div>
        {holds?.map(
          ({ ref, held }) => held && <HoldCard key={ref} run={ref} held={held} inInbox />,
        )}
        {all.slice(0, limit).map((card) => (
          <QuestionCard key={card.key} card={card} inInbox />
        ))}
        {all.length > limit && (
          <button type="button" class="more" onClick={() => setLimit(limit + PAGE)}>
            Show more ({all.length - limit} left)
          </button>
        )}
        {all.length === 0 && holds?.length === 0 && state === "live" && runs && (
          <NoQuestions noRuns={!runs[0]} />
        )}
      </section>
      {runs?.[0] && <RecentRuns runs={runs.toReversed()} />}
    </div>
  );
}

function NoQuestions({ noRuns }: { noRuns: boolean }) {
  return (
    <Empty icon="tray" title="Nothing waits for you">
      <p>When an agent asks a participant, the question shows here at once.</p>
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
