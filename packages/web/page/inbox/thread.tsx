import { useState } from "preact/hooks";
import { inert, moment } from "../format.ts";
import { Markdown } from "../markdown/index.ts";
import { Folded } from "../parts/folded.tsx";
import type { Line } from "./route.ts";

/** Of more than `shown` lines, the earlier ones wait behind a button. */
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
          <b>{inert(from)}</b> <time>{moment(Date.parse(item.at))}</time>
          <Folded height={120}>
            <Markdown text={text} />
          </Folded>
        </div>
      ))}
    </div>
  );
}
