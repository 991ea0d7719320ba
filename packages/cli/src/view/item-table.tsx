import { counted } from "@awf/client/internal/figures";
import type { Item } from "@awf/core";
import { Box, Text } from "ink";
import type { ReactElement } from "react";
import stringWidth from "string-width";
import { ITEM_STATUSES, itemCounts } from "../terminal/item-lines.ts";
import { CELL_LENGTH, clip, oneLine } from "./fit-text.ts";
import { LOOKS } from "./looks.ts";

export interface ItemTableProps {
  readonly items: readonly Item[];
  /** How many rows the table may take, including its line of counts. */
  readonly room: number;
  readonly columns: number;
}

/**
 * How many of the `room` rows the items get. Their count and the failed items may take half. The
 * other items get only the rows that the agents leave.
 */
export function itemRows(items: readonly Item[], room: number, agents: number): number {
  if (items.length === 0) return 0;
  const failed = items.filter(({ status }) => status === "failed").length;
  const urgent = Math.min(1 + failed, Math.floor(room / 2));
  return Math.min(1 + items.length, Math.max(urgent, room - agents));
}

/** A count of the items by status, over as many of them as fit. */
export function ItemTable({ items, room, columns }: ItemTableProps): ReactElement | null {
  if (items.length === 0 || room < 1) return null;
  const cell = (text: string) => oneLine(text.slice(0, CELL_LENGTH));
  const rows = mostUrgent(items, room - 1).map((item) => ({
    ...item,
    place: items.indexOf(item),
    name: clip(cell(item.key), Math.floor(columns / 3)),
  }));
  const width = Math.max(0, ...rows.map(({ name }) => stringWidth(name)));
  const word = "cancelled ".length;
  const rest = columns - (4 + width + 2 + word);
  const total = counted(items.length, "item");
  return (
    <Box flexDirection="column">
      <Text dimColor>{clip(`  ${total}: ${itemCounts(items)}`, columns)}</Text>
      {rows.map(({ place, name, status, error }) => (
        <Text key={place} wrap="truncate">
          <Text color={LOOKS[status].colour}>{`  ${LOOKS[status].mark} `}</Text>
          {name + " ".repeat(width + 2 - stringWidth(name))}
          <Text color={LOOKS[status].colour}>{status.padEnd(word)}</Text>
          {error !== undefined && rest > 3 && clip(cell(error), rest)}
        </Text>
      ))}
    </Box>
  );
}

/** The `count` most urgent items, in their original order. */
function mostUrgent(items: readonly Item[], count: number): Item[] {
  const rank = ({ status }: Item) => ITEM_STATUSES.indexOf(status);
  const shown = new Set(items.toSorted((a, b) => rank(a) - rank(b)).slice(0, count));
  return items.filter((item) => shown.has(item));
}
