import type { RunDescription } from "@awf/client";
import { inert } from "../format.ts";
import { Icon } from "../parts/icon.tsx";
import type { Geometry } from "./geometry.ts";
import type { ItemRow, LaneRow } from "./rows.ts";

interface Props {
  readonly at: Geometry;
  readonly run: RunDescription;
  onFold(item: string, folded: boolean): void;
}

/** The column that says whose each row is. */
export function RowNames(props: Props) {
  return (
    <div class="lanes" style={{ gridAutoRows: `${props.at.rowHeight}px` }}>
      {props.at.rows.map((row) =>
        row.kind === "item" ? (
          <ItemName key={`item ${row.key}`} row={row} {...props} />
        ) : (
          <LaneName key={`lane ${row.lane.key}`} row={row} {...props} />
        ),
      )}
    </div>
  );
}

function ItemName({ row: { key, lanes, folded }, run, onFold }: Props & { row: ItemRow }) {
  const status = run.items.findLast((item) => item.key === key)?.status;
  const agents = `${lanes.length} agents`;
  const about = [`Item ${inert(key)}`, agents, status].filter(Boolean).join(", ");
  return (
    <button
      type="button"
      class={`lane of-item ${status === "failed" ? "failed" : ""}`}
      aria-expanded={!folded}
      title={about}
      onClick={() => onFold(key, !folded)}
    >
      <span class="twisty">
        <Icon name="chevron" />
      </span>
      <span class="unseen">Item </span>
      <b>{inert(key)}</b> <small>{status === "failed" ? status : agents}</small>
    </button>
  );
}

function LaneName({ row: { lane, nested }, at, run }: Props & { row: LaneRow }) {
  const agent = run.agents.find(({ key }) => key === lane.key);
  const other = { code: "the code", person: "participant", agent: "" }[lane.kind];
  return (
    <div class={`lane ${at.tracks.get(lane.key)?.hue} ${nested ? "nested" : ""}`} title={lane.key}>
      <span class="avatar">
        <Icon name={lane.kind} />
      </span>
      <b>{lane.key}</b>
      <small>{agent?.runtime.harness ?? (lane.key === "user" ? "at the terminal" : other)}</small>
    </div>
  );
}
