import type { RunListing } from "@awf/client";
import { signal } from "@preact/signals";
import { useState } from "preact/hooks";
import { duration, moment } from "../format.ts";
import { Icon } from "../parts/icon.tsx";
import { Ago, Empty, Problem, RunName, Status } from "../parts/labels.tsx";
import { get } from "../state/api.ts";
import { now } from "../state/now.ts";
import { runLink } from "../state/place.ts";
import { useLive } from "../state/use-live.ts";

const PAGE = 100;
const FILTERS = {
  All: "",
  Active: "running,parked",
  Completed: "completed",
  Unfinished: "failed,timed-out,stopped,cancelled,interrupted",
};

// Outside the view, so that they are still set on the way back from a run.
const search = signal("");
const status = signal("");

export function RunsView() {
  const [limit, setLimit] = useState(PAGE);
  // One more than is shown tells whether there are more.
  const query = { search: search.value, status: status.value, limit: limit + 1 };
  const { value, error } = useLive(JSON.stringify(query), () =>
    get<{ runs: RunListing[] }>("runs", query),
  );
  const runs = value?.runs.toReversed();
  return (
    <section aria-label="Runs">
      <div class="heading wraps">
        <h1>Runs</h1>
        <label class="search end">
          <Icon name="search" />
          <input
            type="search"
            aria-label="Search the runs"
            placeholder="Workflow or id"
            data-key="/"
            value={search.value}
            onInput={({ currentTarget }) => {
              search.value = currentTarget.value;
            }}
          />
        </label>
        <div class="segments">
          {Object.entries(FILTERS).map(([name, statuses]) => (
            <button
              key={name}
              type="button"
              aria-pressed={status.value === statuses}
              onClick={() => {
                status.value = statuses;
              }}
            >
              {name}
            </button>
          ))}
        </div>
      </div>
      <Problem>{error}</Problem>
      {runs?.[0] && (
        <div class="panel">
          <div class="run-row titles" aria-hidden>
            <span>Run</span>
            <span>Status</span>
            <span class="wide">Started</span>
            <span class="wide figure">Took</span>
            <span class="figure">Updated</span>
          </div>
          {runs.slice(0, limit).map((run) => (
            <RunRow key={run.ref} run={run} />
          ))}
        </div>
      )}
      {runs && runs.length > limit && (
        <button type="button" class="more" onClick={() => setLimit(limit + PAGE)}>
          Show older runs
        </button>
      )}
      {runs?.length === 0 && <NoRuns sifted={Boolean(query.search || query.status)} />}
    </section>
  );
}

function RunRow({ run }: { run: RunListing }) {
  const { ref, openQuestions, createdAt, updatedAt, interruptedAt = updatedAt } = run;
  const end = run.status === "running" || run.status === "parked" ? now.value : interruptedAt;
  return (
    <a class="run-row" href={runLink(ref)} data-stop>
      <span class="named">
        <RunName run={ref} />
        {openQuestions > 0 && (
          <span class="tag asks">
            {openQuestions} question{openQuestions > 1 && "s"}
          </span>
        )}
        {run.rehearsal && <span class="tag wide">rehearsal</span>}
      </span>
      <Status status={run.status} givenUp={run.givenUp} held={run.held} />
      <span class="wide">{moment(createdAt)}</span>
      <span class="wide figure">{duration(end - createdAt)}</span>
      <span class="figure">
        <Ago time={updatedAt} />
      </span>
    </a>
  );
}

function NoRuns({ sifted }: { sifted: boolean }) {
  return sifted ? (
    <Empty icon="search" title="No run matches">
      <p>Shorten the search, or choose All.</p>
    </Empty>
  ) : (
    <Empty icon="tray" title="No runs yet">
      <p>Start one in this project's folder, and it shows here at once.</p>
      <pre>awf run workflow.ts</pre>
    </Empty>
  );
}
