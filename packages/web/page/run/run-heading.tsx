import type { RunDescription } from "@awf/client";
import { hasUsage } from "@awf/client/internal/figures";
import { useState } from "preact/hooks";
import { cost, duration, inert, moment, tokens } from "../format.ts";
import { Problem, RunName, Status } from "../parts/labels.tsx";
import { post, reasonOf } from "../state/api.ts";
import { now } from "../state/now.ts";
import type { Stretch } from "../timeline/scale.ts";

export function RunHeading({ run, recorded }: { run: RunDescription; recorded: Stretch }) {
  const [problem, setProblem] = useState<string>();
  const { ref, outcome, reason, wakeAt } = run;
  const live = outcome === "running" || outcome === "parked";
  const last = run.attempts.at(-1);
  const ended = (outcome === "interrupted" ? last?.endedAt : undefined) ?? recorded.end;
  const end = live ? Math.max(now.value, recorded.end) : ended;
  const hasPaused = run.attempt > 1 || (last?.endedAt ?? end) < end;
  const figures = {
    Started: moment(recorded.start),
    [live ? "Elapsed" : "Took"]: duration(end - recorded.start),
    ...(hasPaused && { "Running time": duration(runningTime(run)) }),
    ...(run.attempt > 1 && { Attempts: run.attempt }),
    Tokens: tokens(run.usage),
    Cost: hasUsage(run.usage) ? (cost(run.usage) ?? "unknown") : "–",
  };
  const cancel = () => {
    if (!confirm(`Cancel ${ref}? Its agents stop, and its questions close.`)) return;
    post("cancel", { run: ref }).catch((error) => setProblem(reasonOf(error)));
  };
  return (
    <div class="run-heading">
      <div class="heading">
        <h1>
          <RunName run={ref} />
        </h1>
        <Status status={outcome} givenUp={run.givenUp} held={run.held} />
        {run.rehearsal && <span class="tag wide">rehearsal</span>}
        {live && (
          <button type="button" class="quiet" onClick={cancel}>
            Cancel run
          </button>
        )}
      </div>
      <dl>
        {Object.entries(figures).map(([name, figure]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{figure}</dd>
          </div>
        ))}
      </dl>
      {reason && (
        <p class="reason">
          {inert(reason)}
          {wakeAt !== undefined && ` · ${run.held ? "next try" : "due"} ${moment(wakeAt)}`}
        </p>
      )}
      <Problem>{problem}</Problem>
    </div>
  );
}

/** Leaves out the time between attempts, when the run had no process. */
function runningTime({ attempts }: RunDescription): number {
  return attempts.reduce((sum, { startedAt, endedAt = now.value }) => sum + endedAt - startedAt, 0);
}
