import { useState } from "preact/hooks";
import { escapeControls, timeText } from "../format.ts";
import { Markdown } from "../markdown/markdown.tsx";
import { Folded } from "../parts/folded.tsx";
import type { Line } from "./thread-lines.ts";

/** Shows the latest `shown` lines, and a button for the earlier ones. */
export function Thread({ lines, shown = Infinity }: { lines: readonly Line[]; shown?: number }) {
  const [whole, setWhole] = useState(false);
  const hidden = whole ? 0 : Math.max(0, lines.length - shown);
  if (lines.length === 0) return null;
  return (
    <div class="thread">
      {hidden > 0 && (
        <button type="button" class="plain" onClick={() => setWhole(true)}>
          Show {hidden} earlier
        </button>
      )}
      {lines.slice(hidden).map(({ from, text, item }) => (
        <div key={item.cursor}>
          <b>{escapeControls(from)}</b> <time>{timeText(Date.parse(item.at))}</time>
          <Folded height={120}>
            <Markdown text={text} />
          </Folded>
        </div>
      ))}
    </div>
  );
}
