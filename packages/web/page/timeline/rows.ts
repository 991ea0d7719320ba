import { childrenAround, groupByChild } from "@awf/client/internal/child-groups";
import type { Band, Lane, TimelineData } from "./timeline-data.ts";

/** A group of lanes. Folded, they share the heading's row. Unfolded, each has a row below it. */
interface Heading {
  readonly key: string;
  readonly lanes: readonly Lane[];
  readonly folded: boolean;
  /** How many headings this row is nested under. */
  readonly depth: number;
  /** The item that all its lanes work for. */
  readonly item?: string;
}

/** An item with several agents. */
export interface ItemRow extends Heading {
  readonly kind: "item";
}

/** A child workflow. Its lanes include those of its own children. */
export interface ChildRow extends Heading {
  readonly kind: "child";
  readonly stages: readonly Band[];
}

export interface LaneRow {
  readonly kind: "lane";
  readonly lane: Lane;
  /** How many headings this row is nested under. */
  readonly depth: number;
}

export type Row = ItemRow | ChildRow | LaneRow;

export type Foldable = Pick<ItemRow | ChildRow, "kind" | "key" | "item">;

/** With more lanes than this, items and children start folded and rows are lower. */
const ROOMY_LANES = 8;

export function isCrowded(lanes: readonly Lane[]): boolean {
  return lanes.length > ROOMY_LANES;
}

/** The run's own code and agents, then its children, and last the people. */
export function rowsOf(
  { lanes, stages }: Pick<TimelineData, "lanes" | "stages">,
  isFolded: (heading: Foldable) => boolean,
): Row[] {
  const working = lanes.filter(({ kind }) => kind !== "person");
  const groups = groupByChild([...stages, ...working], (it) => ("key" in it ? it.key : it.label));
  const within = listsBy(working, ({ key }) => childrenAround(key));
  const folded = new Set<string | undefined>();
  const rows = groups.flatMap(({ child: key, depth, members }): Row[] => {
    const own = members.filter((it) => "key" in it);
    if (key === undefined) return rowsByItem(own, isFolded);
    if (childrenAround(key).some((outer) => folded.has(outer))) return [];
    const lanes = within.get(key) ?? [];
    const item = lanes.every(({ item }) => item === lanes[0]?.item) ? lanes[0]?.item : undefined;
    if (lanes.length > 0 && isFolded({ kind: "child", key, item })) folded.add(key);
    const stages = members.filter((it) => "label" in it);
    const fields = { key, item, lanes, stages, depth: depth - 1, folded: folded.has(key) };
    return [{ kind: "child", ...fields }, ...(fields.folded ? [] : laneRows(own, depth))];
  });
  const people = lanes.filter(({ kind }) => kind === "person");
  return [...rows, ...laneRows(people, 0)];
}

/** An item's heading takes the place of the item's first agent. */
function rowsByItem(lanes: readonly Lane[], isFolded: (heading: Foldable) => boolean): Row[] {
  const byItem = listsBy(lanes, ({ item }) => [item]);
  return lanes.flatMap((lane): Row[] => {
    const { item: key } = lane;
    const together = key === undefined ? [] : (byItem.get(key) ?? []);
    if (key === undefined || together.length < 2) return laneRows([lane], 0);
    if (lane !== together[0]) return [];
    const named = { kind: "item", key, item: key } as const;
    const heading: Row = { ...named, lanes: together, depth: 0, folded: isFolded(named) };
    return heading.folded ? [heading] : [heading, ...laneRows(together, 1)];
  });
}

function laneRows(lanes: readonly Lane[], depth: number): LaneRow[] {
  return lanes.map((lane) => ({ kind: "lane", lane, depth }));
}

function listsBy(
  lanes: readonly Lane[],
  keysOf: (lane: Lane) => (string | undefined)[],
): Map<string, Lane[]> {
  const lists = new Map<string, Lane[]>();
  for (const lane of lanes)
    for (const key of keysOf(lane))
      if (key !== undefined) lists.set(key, [...(lists.get(key) ?? []), lane]);
  return lists;
}
