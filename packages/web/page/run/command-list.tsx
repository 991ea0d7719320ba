import type { RunDescription } from "@awf/client";
import { elapsed } from "@awf/client/internal/figures";
import { useState } from "preact/hooks";
import { duration, escapeControls } from "../format.ts";
import { now } from "../state/now.ts";

type Command = RunDescription["commands"][number];

const LATEST = 8;

/**
 * Newest first. A long list shows only the latest and the running commands until it is expanded.
 */
export function CommandList({ commands }: { commands: readonly Command[] }) {
  const [showsAll, setShowsAll] = useState(false);
  if (commands.length === 0) return null;
  const shown = [...commands]
    .reverse()
    .filter(({ exitCode }, index) => showsAll || index < LATEST || exitCode === undefined);
  return (
    <section class="panel commands" aria-label="Commands">
      <h2>Commands</h2>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <ul tabIndex={0}>
        {shown.map((command) => (
          <Row key={command.id} command={command} />
        ))}
      </ul>
      {shown.length < commands.length && (
        <button type="button" onClick={() => setShowsAll(true)}>
          Show all {commands.length}
        </button>
      )}
    </section>
  );
}

function Row({ command: span }: { command: Command }) {
  const { purpose, command, cwd, agent, sandboxOf, output, exitCode, reason } = span;
  const { startedAt, endedAt } = span;
  const running = exitCode === undefined;
  const facts = [
    purpose !== "exec" && (agent === undefined ? purpose : `${purpose} of ${agent}`),
    cwd !== "." && `in ${cwd}`,
    sandboxOf !== undefined && `in the sandbox of ${sandboxOf}`,
    reason,
  ].filter(Boolean);
  return (
    <li>
      <code>{escapeControls(command)}</code>
      <span class="figure">
        {running ? (
          <Since time={startedAt} />
        ) : (
          endedAt !== undefined && duration(endedAt - startedAt)
        )}
      </span>
      <span class={`status ${running ? "running" : exitCode === 0 ? "completed" : "failed"}`}>
        {running ? "running" : exitCode === null ? "failed" : `exit ${exitCode}`}
      </span>
      {facts.length > 0 && <p>{escapeControls(facts.join(" · "))}</p>}
      {output !== undefined && (
        <p>
          output: <span class="path">{escapeControls(output)}</span>
        </p>
      )}
    </li>
  );
}

function Since({ time }: { time: number }) {
  return <>{elapsed(now.value - time)}</>;
}
