import type { RunDescription } from "@awf/client";
import { splitQualified } from "@awf/client/internal/child-groups";
import { counted, escapeControls } from "../format.ts";
import { Icon } from "../parts/icon.tsx";
import type { Geometry } from "./geometry.ts";
import type { ChildRow, Foldable, ItemRow, LaneRow } from "./rows.ts";

interface Props {
  readonly at: Geometry;
  readonly run: RunDescription;
  onFold(heading: Foldable, folded: boolean): void;
}

/** The column of names beside the chart's rows. */
export function RowNames(props: Props) {
  return (
    <div class="lanes" style={{ gridAutoRows: `${props.at.rowHeight}px` }}>
      {props.at.rows.map((row) =>
        row.kind !== "lane" ? (
          <HeadingName key={`${row.kind} ${row.key}`} row={row} {...props} />
        ) : (
          <LaneName key={`lane ${row.lane.key}`} row={row} {...props} />
        ),
      )}
    </div>
  );
}

function HeadingName({ row, run, onFold }: Props & { row: ItemRow | ChildRow }) {
  const { kind, key, lanes, folded, depth } = row;
  const status = statusOf(row, run);
  const what = kind === "item" ? "Item" : "Child workflow";
  const agents = counted(lanes.length, "agent");
  const about = [`${what} ${escapeControls(key)}`, agents, status].filter(Boolean).join(", ");
  return (
    <button
      type="button"
      class={`lane heads ${status === "failed" ? "failed" : ""}`}
      style={{ "--depth": depth }}
      aria-expanded={!folded}
      disabled={lanes.length === 0}
      title={about}
      onClick={() => onFold(row, !folded)}
    >
      <span class="twisty">
        <Icon name="chevron" />
      </span>
      <span class="unseen">{what} </span>
      <b>{kind === "item" ? escapeControls(key) : splitQualified(key).name}</b>{" "}
      <small>{status === "failed" ? status : agents}</small>
    </button>
  );
}

/**
 * A child workflow's status comes from its call, since it may succeed in an item that fails later.
 */
function statusOf({ kind, key }: Foldable, { items, calls }: RunDescription): string | undefined {
  if (kind === "item") return items.findLast((item) => item.key === key)?.status;
  const result = calls.findLast(({ child }) => child === key)?.result;
  return result && (result.ok ? "done" : "failed");
}

function LaneName({ row: { lane, depth }, at, run }: Props & { row: LaneRow }) {
  const agent = run.agents.find(({ key }) => key === lane.key);
  const other = { code: "the code", person: "participant", agent: "" }[lane.kind];
  return (
    <div
      class={`lane ${at.tracks.get(lane.key)?.hue}`}
      style={{ "--depth": depth }}
      title={lane.key}
    >
      <span class="avatar">
        <Icon name={lane.kind} />
      </span>
      <b>{splitQualified(lane.key).name}</b>
      <small>{agent?.runtime.harness ?? (lane.key === "user" ? "at the terminal" : other)}</small>
    </div>
  );
}
