import type { RunDescription } from "@awf/client";
import { counted, escapeControls } from "../format.ts";

type Landing = RunDescription["landings"][number];

/** The latest landing of each worktree on each branch, newest first. */
export function LandingList({ run }: { run: RunDescription }) {
  const latest = new Map(run.landings.map((it) => [JSON.stringify([it.worktree, it.onto]), it]));
  if (latest.size === 0) return null;
  const newestFirst = [...latest].sort(([, a], [, b]) => b.startedAt - a.startedAt);
  return (
    <section class="panel commands" aria-label="Landings">
      <h2>Landings</h2>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <ul tabIndex={0}>
        {newestFirst.map(([key, landing]) => (
          <Row key={key} landing={landing} isLive={run.outcome === "running"} />
        ))}
      </ul>
    </section>
  );
}

function Row({ landing, isLive }: { landing: Landing; isLive: boolean }) {
  const { worktree, onto, fixes, commit, reason } = landing;
  const [look, status] = statusOf(landing, isLive);
  return (
    <li>
      <code>{escapeControls(`${worktree} onto ${onto}`)}</code>
      <span class="figure">{commit?.slice(0, 12)}</span>
      <span class={`status ${look}`}>{status}</span>
      {fixes > 0 && <p>sent back for {counted(fixes, "fix", "fixes")}</p>}
      {reason !== undefined && <p>{escapeControls(reason)}</p>}
    </li>
  );
}

function statusOf({ landed }: Landing, isLive: boolean): [look: string, status: string] {
  if (landed === undefined) return isLive ? ["running", "landing"] : ["parked", "unfinished"];
  return landed ? ["completed", "landed"] : ["failed", "did not land"];
}
