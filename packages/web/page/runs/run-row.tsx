import type { RunListing } from "@awf/client";
import { counted, duration, escapeControls, timeText } from "../format.ts";
import { isLive } from "../is-live.ts";
import { Ago, RunName, Status } from "../parts/labels.tsx";
import { now } from "../state/now.ts";
import { runLink } from "../state/place.ts";

export function RunTitles() {
  return (
    <div class="run-row titles" aria-hidden>
      <span>Run</span>
      <span>Status</span>
      <span class="wide">Started</span>
      <span class="wide figure">Took</span>
      <span class="figure">Updated</span>
    </div>
  );
}

export function RunRow({ run }: { run: RunListing }) {
  const { ref, reason, openQuestions, openRequests = 0 } = run;
  const { createdAt, updatedAt, interruptedAt = updatedAt } = run;
  const end = isLive(run.status) ? now.value : interruptedAt;
  const questions = openQuestions - openRequests;
  return (
    <a class="run-row" href={runLink(ref)} data-stop>
      <span class="named">
        <RunName run={ref} />
        {questions > 0 && <span class="tag asks">{counted(questions, "question")}</span>}
        {openRequests > 0 && <span class="tag asks">{counted(openRequests, "request")}</span>}
        {run.rehearsal && <span class="tag">rehearsal</span>}
      </span>
      <Status status={run.status} givenUp={run.givenUp} held={run.held} failed={run.failed} />
      <span class="wide">{timeText(createdAt)}</span>
      <span class="wide figure">{duration(end - createdAt)}</span>
      <span class="figure">
        <Ago time={updatedAt} />
      </span>
      {reason && (
        <span class={run.failed || run.held ? "why bad" : "why"} dir="auto">
          {escapeControls(reason)}
        </span>
      )}
    </a>
  );
}
