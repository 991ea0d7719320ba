import type { TurnSummary } from "@awf/client";
import { useState } from "preact/hooks";
import { duration, inert } from "../format.ts";
import { runLink } from "../state/place.ts";
import { Badge } from "./badge.tsx";
import { costText, TURN_KINDS, turnVerdict } from "./wording.ts";

const PAGE = 30;

interface Props {
  readonly run: string;
  readonly turns: readonly TurnSummary[];
  /** The item whose turns these are. Without it, they are one agent's. */
  readonly item?: string;
}

/** Oldest first. Each opens its panel. */
export function TurnList({ run, turns, item }: Props) {
  const [limit, setLimit] = useState(PAGE);
  const hidden = Math.max(0, turns.length - limit);
  return (
    <div class="turns">
      {hidden > 0 && (
        <button type="button" class="plain" onClick={() => setLimit(limit + PAGE)}>
          Show earlier ({hidden})
        </button>
      )}
      {turns.slice(hidden).map((turn) => (
        <a key={`${turn.agent} ${turn.turn}`} href={runLink(run, { item, turn })}>
          <span>
            <b>{item === undefined ? `Turn ${turn.turn}` : `${turn.agent}, turn ${turn.turn}`}</b>{" "}
            {inert((turn.kind === "first" ? turn.label : TURN_KINDS[turn.kind]) ?? "")}
          </span>
          <Badge of={turnVerdict(turn)} />
          <span class="figure wide">{turn.endedAt && duration(turn.endedAt - turn.startedAt)}</span>
          <span class="figure wide">{costText(turn.usage)}</span>
        </a>
      ))}
    </div>
  );
}
