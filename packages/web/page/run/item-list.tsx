import type { ItemDescription, RunDescription } from "@awf/client";
import { diffText } from "@awf/client/internal/figures";
import { useState } from "preact/hooks";
import { inert } from "../format.ts";
import { runLink } from "../state/place.ts";
import { Retry } from "./actions.tsx";
import { Badge } from "./badge.tsx";
import { checkVerdict, costText, itemVerdict } from "./wording.ts";

const FIRST = 12;
/** Of an error. The row has room for less, and the panel has all of it. */
const MOST_SHOWN = 600;

/** In the code's order, so that no row moves. A long list starts with its first and its failed. */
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
        {inert(key)}
      </a>
      <Badge of={itemVerdict(item)} />
      <span title={check?.command}>
        {check && <Badge of={checkVerdict(check.result, "check ")} />}
      </span>
      <span>{diff && diffText(diff)}</span>
      <span class="figure">{costText(usage)}</span>
      {error !== undefined && (
        <div class="failure">
          <p class="text">{inert(error.slice(0, MOST_SHOWN))}</p>
          {next.some(({ action }) => action === "retry") && <Retry run={run} item={key} />}
        </div>
      )}
    </li>
  );
}
