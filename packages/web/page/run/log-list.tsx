import type { LogLine } from "@awf/client";
import { useState } from "preact/hooks";
import { inert, moment } from "../format.ts";

const LATEST = 12;
const PAGE = 200;

/** Oldest first. A long log starts with only its latest lines. */
export function LogList({ logs }: { logs: readonly LogLine[] }) {
  const [limit, setLimit] = useState(LATEST);
  if (logs.length === 0) return null;
  const hidden = Math.max(0, logs.length - limit);
  return (
    <section class="panel log" aria-label="Log">
      <h2>Log</h2>
      {hidden > 0 && (
        <button type="button" class="plain" onClick={() => setLimit(limit + PAGE)}>
          Show earlier ({hidden})
        </button>
      )}
      <ol>
        {logs.slice(hidden).map(({ at, message, fields }, index) => (
          <li key={hidden + index}>
            <time>{moment(at)}</time>
            <p class="text" dir="auto">
              {inert(message)} {fields && <code>{inert(JSON.stringify(fields))}</code>}
            </p>
          </li>
        ))}
      </ol>
    </section>
  );
}
