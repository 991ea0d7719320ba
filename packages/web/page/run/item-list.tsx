import type { ItemDescription, RunDescription } from "@awf/client";
import { diffText } from "@awf/client/internal/figures";
import { useState } from "preact/hooks";
import { escapeControls } from "../format.ts";
import { runLink } from "../state/place.ts";
import { Retry } from "./actions.tsx";
import { Badge } from "./badge.tsx";
import { checkBadge, costText, itemBadge } from "./wording.ts";

const FIRST = 12;
/** How many characters of an error go in the row. The item's panel shows the whole error. */
const MOST_SHOWN = 600;

/**
 * Items keep the workflow's order, so no row moves. A long list shows only its first and its failed
 * items until it is expanded.
 */
export function ItemList({ run: { ref, items } }: { run: RunDescription }) {
  const [showsAll, setShowsAll] = useState(false);
  if (items.length === 0) return null;
  const rows = items.flatMap((item, index) =>
    showsAll || index < FIRST || item.status === "failed" ? (
      <Row key={index} run={ref} item={item} />
    ) : (
      []
    ),
  );
  return (
    <section class="panel items" aria-label="Items">
      <div class="item titles wide" aria-hidden="true">
        <span>Item</span>
        <span>Outcome</span>
        <span>Check</span>
        <span>Diff</span>
        <span class="figure">Cost</span>
      </div>
      <ul>{rows}</ul>
      {rows.length < items.length && (
        <button type="button" class="plain" onClick={() => setShowsAll(true)}>
          Show all {items.length} items
        </button>
      )}
    </section>
  );
}

function Row({ run, item }: { run: string; item: ItemDescription }) {
  const { key, check, diff, error, usage, next } = item;
  return (
    <li class="item">
      <a href={runLink(run, { item: key })} data-stop>
        {escapeControls(key)}
      </a>
      <Badge of={itemBadge(item)} />
      <span title={check?.command}>
        {check && <Badge of={checkBadge(check.result, "check ")} />}
      </span>
      <span>{diff && diffText(diff)}</span>
      <span class="figure">{costText(usage)}</span>
      {error !== undefined && (
        <div class="failure">
          <p class="text">{escapeControls(error.slice(0, MOST_SHOWN))}</p>
          {next.some(({ action }) => action === "retry") && <Retry run={run} item={key} />}
        </div>
      )}
    </li>
  );
}
