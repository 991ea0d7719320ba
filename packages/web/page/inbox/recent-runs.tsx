import type { RunListing } from "@awf/client";
import { escapeControls } from "../format.ts";
import { Ago, RunName, Status } from "../parts/labels.tsx";
import { runLink } from "../state/place.ts";
import { threadOf } from "../state/threads.ts";
import { threadLines } from "./thread-lines.ts";

export function RecentRuns({ runs }: { runs: readonly RunListing[] }) {
  return (
    <aside aria-label="Recent runs">
      <div class="heading">
        <h2>Recent runs</h2>
        <a class="aside end" href="#/runs">
          All runs
        </a>
      </div>
      <div class="panel">
        {runs.map((run) => (
          <RecentRun key={run.ref} run={run} />
        ))}
      </div>
    </aside>
  );
}

function RecentRun({ run }: { run: RunListing }) {
  const last = run.hasParticipant ? threadLines(threadOf(run.ref)).at(-1) : undefined;
  return (
    <a class="recent" href={runLink(run.ref)}>
      <RunName run={run.ref} />
      <Status status={run.status} givenUp={run.givenUp} held={run.held} failed={run.failed} />
      <span class="last">{last && escapeControls(`${last.from}: ${last.text.slice(0, 200)}`)}</span>
      <Ago time={run.updatedAt} />
    </a>
  );
}
