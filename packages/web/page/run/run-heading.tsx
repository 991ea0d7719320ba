import type { RunDescription } from "@awf/client";
import { hasUsage } from "@awf/client/internal/figures";
import { cost, duration, escapeControls, timeText, tokens, type Usage } from "../format.ts";
import { isLive } from "../is-live.ts";
import { RunName, Status } from "../parts/labels.tsx";
import { now } from "../state/now.ts";
import type { TimeRange } from "../timeline/scale.ts";
import { Cancel } from "./actions.tsx";

export function RunTitle({ run }: { run: string }) {
  return (
    <h1>
      <RunName run={run} />
    </h1>
  );
}

export function RunHeading({ run, recorded }: { run: RunDescription; recorded: TimeRange }) {
  const { ref, outcome, reason, wakeAt } = run;
  const live = isLive(outcome);
  const last = run.attempts.at(-1);
  const ended = (outcome === "interrupted" ? last?.endedAt : undefined) ?? recorded.end;
  const end = live ? Math.max(now.value, recorded.end) : ended;
  const hasPaused = run.attempt > 1 || (last?.endedAt ?? end) < end;
  const figures = {
    Started: timeText(recorded.start),
    [live ? "Elapsed" : "Took"]: duration(end - recorded.start),
    ...(hasPaused && { "Running time": duration(runningTime(run)) }),
    ...(run.attempt > 1 && { Attempts: run.attempt }),
    Tokens: <span title={exactly(run.usage)}>{tokens(run.usage)}</span>,
    Cost: hasUsage(run.usage) ? (cost(run.usage) ?? "unknown") : "–",
  };
  return (
    <div class="run-heading">
      <div class="heading">
        <RunTitle run={ref} />
        <Status status={outcome} givenUp={run.givenUp} held={run.held} />
        {run.rehearsal && <span class="tag">rehearsal</span>}
        {run.next.some(({ action }) => action === "cancel") && <Cancel run={ref} />}
      </div>
      <dl>
        {Object.entries(figures).map(([name, figure]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{figure}</dd>
          </div>
        ))}
      </dl>
      {reason && live && (
        <p class="reason">
          {escapeControls(reason)}
          {wakeAt !== undefined && ` · ${run.held ? "next try" : "due"} ${timeText(wakeAt)}`}
        </p>
      )}
    </div>
  );
}

function exactly({ inputTokens, cachedInputTokens, outputTokens }: Usage): string {
  return `${inputTokens} in (${cachedInputTokens} cached), ${outputTokens} out`;
}

/** Leaves out the time between attempts, when the run had no process. */
function runningTime({ attempts }: RunDescription): number {
  return attempts.reduce((sum, { startedAt, endedAt = now.value }) => sum + endedAt - startedAt, 0);
}
