import type { LogLine } from "@awf/client";
import { escapeControls, timeText } from "../format.ts";
import { useLatest } from "../parts/use-latest.tsx";

const LATEST = 12;
const PAGE = 200;

/** Oldest first. A long log starts with only its latest lines. */
export function LogList({ logs }: { logs: readonly LogLine[] }) {
  const { hidden, showEarlier } = useLatest(logs.length, PAGE, LATEST);
  if (logs.length === 0) return null;
  return (
    <section class="panel log" aria-label="Log">
      <h2>Log</h2>
      {showEarlier}
      <ol>
        {logs.slice(hidden).map(({ at, message, fields }, index) => (
          <li key={hidden + index}>
            <time>{timeText(at)}</time>
            <p class="text" dir="auto">
              {escapeControls(message)}{" "}
              {fields && <code>{escapeControls(JSON.stringify(fields))}</code>}
            </p>
          </li>
        ))}
      </ol>
    </section>
  );
}
