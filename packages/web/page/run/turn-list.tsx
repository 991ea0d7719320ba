import type { TurnSummary } from "@awf/client";
import { duration, escapeControls } from "../format.ts";
import { useLatest } from "../parts/use-latest.tsx";
import { runLink } from "../state/place.ts";
import { Badge } from "./badge.tsx";
import { costText, TURN_KINDS, turnBadge } from "./wording.ts";

const PAGE = 30;

interface Props {
  readonly run: string;
  readonly turns: readonly TurnSummary[];
  /** The item that these turns belong to. Absent when they are one agent's turns. */
  readonly item?: string;
}

/** Oldest first. Each row links to its turn's panel. */
export function TurnList({ run, turns, item }: Props) {
  const { hidden, showEarlier } = useLatest(turns.length, PAGE);
  return (
    <div class="turns">
      {showEarlier}
      {turns.slice(hidden).map((turn) => (
        <a key={`${turn.agent} ${turn.turn}`} href={runLink(run, { item, turn })}>
          <span>
            <b>{item === undefined ? `Turn ${turn.turn}` : `${turn.agent}, turn ${turn.turn}`}</b>{" "}
            {escapeControls((turn.kind === "first" ? turn.label : TURN_KINDS[turn.kind]) ?? "")}
          </span>
          <Badge of={turnBadge(turn)} />
          <span class="figure wide">{turn.endedAt && duration(turn.endedAt - turn.startedAt)}</span>
          <span class="figure wide">{costText(turn.usage)}</span>
        </a>
      ))}
    </div>
  );
}
