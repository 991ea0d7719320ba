import type { Lane } from "./story.ts";

/** An item with several agents. Folded, they share its row. Open, it heads a row for each. */
export interface ItemRow {
  readonly kind: "item";
  readonly key: string;
  readonly lanes: readonly Lane[];
  readonly folded: boolean;
}

export interface LaneRow {
  readonly kind: "lane";
  readonly lane: Lane;
  /** It stands under its item's row. */
  readonly nested: boolean;
}

export type Row = ItemRow | LaneRow;

/** With more lanes than this, items start folded and rows are lower. */
const ROOMY_LANES = 8;

export function isCrowded(lanes: readonly Lane[]): boolean {
  return lanes.length > ROOMY_LANES;
}

/** An item stands where its first agent would. */
export function rowsOf(lanes: readonly Lane[], isFolded: (item: string) => boolean): Row[] {
  const byItem = new Map<string, Lane[]>();
  for (const lane of lanes) {
    if (lane.item !== undefined) byItem.set(lane.item, [...(byItem.get(lane.item) ?? []), lane]);
  }
  return lanes.flatMap((lane): Row[] => {
    const { item: key } = lane;
    const together = key === undefined ? [] : (byItem.get(key) ?? []);
    if (key === undefined || together.length < 2) return [{ kind: "lane", lane, nested: false }];
    if (lane !== together[0]) return [];
    const heading: Row = { kind: "item", key, lanes: together, folded: isFolded(key) };
    if (heading.folded) return [heading];
    return [heading, ...together.map((lane): Row => ({ kind: "lane", lane, nested: true }))];
  });
}
