import { useMemo, useState } from "preact/hooks";
import { escapeControls } from "../format.ts";
import { diffLines } from "./diff-lines.ts";

/** Each line is an element, so a huge diff is drawn in parts. */
const PAGE = 2000;

/** A unified diff, with its lines coloured. */
export function Diff({ text }: { text: string }) {
  const [limit, setLimit] = useState(PAGE);
  const lines = useMemo(() => diffLines(escapeControls(text)), [text]);
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <pre class="code-block diff" dir="ltr" tabIndex={0}>
        <code>
          {lines.slice(0, limit).map(({ kind, text }, index) => (
            <span key={index} class={`diff-${kind}`}>{`${text}\n`}</span>
          ))}
        </code>
      </pre>
      {lines.length > limit && (
        <button type="button" class="plain" onClick={() => setLimit(limit + PAGE)}>
          Show more ({lines.length - limit} lines left)
        </button>
      )}
    </>
  );
}
