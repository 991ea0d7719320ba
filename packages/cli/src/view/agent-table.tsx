import { formatDuration } from "@awf/core";
import { Box, Text } from "ink";
import type { ReactElement } from "react";
import type { AgentRow, Standing } from "./board.ts";
import { clip } from "./fit-text.ts";

const LOOKS: Record<Standing, { readonly mark: string; readonly colour?: string }> = {
  asking: { mark: "?", colour: "yellow" },
  working: { mark: "▶", colour: "blue" },
  waiting: { mark: "○", colour: "cyan" },
  failed: { mark: "✗", colour: "red" },
  done: { mark: "✓", colour: "green" },
  idle: { mark: "·" },
};

/** From this width, a row has room for its runtime. */
const WIDE_COLUMNS = 90;
const GAP = 2;

/** In whole seconds, so that it changes only as a clock does. */
export function elapsed(ms: number): string {
  return ms < 1000 ? "0s" : formatDuration(ms);
}

export interface AgentTableProps {
  readonly rows: readonly AgentRow[];
  /** Sets the widths, so that they hold still as rows come and go. */
  readonly all: readonly AgentRow[];
  readonly columns: number;
  readonly focus?: string;
}

export function AgentTable({ rows, all, columns, focus }: AgentTableProps): ReactElement {
  const widest = (cell: "key" | "word" | "runtime", least: number, most: number) =>
    Math.min(most, Math.max(least, ...all.map((row) => row[cell].length)));
  const key = widest("key", 0, Math.floor(columns / 3));
  const word = widest("word", "working".length, columns);
  const runtime = columns < WIDE_COLUMNS ? 0 : widest("runtime", 0, 18) + GAP;
  const time = "59m 59s".length;
  const rest = columns - (4 + key + GAP + runtime + word + 1 + time + GAP);
  return (
    <Box flexDirection="column">
      {rows.map((row) => {
        const { mark, colour } = LOOKS[row.standing];
        const resting = row.standing === "done" || row.standing === "idle";
        return (
          <Text key={row.key} wrap="truncate">
            <Text color="cyan">{row.key === focus ? "› " : "  "}</Text>
            <Text color={colour}>{mark} </Text>
            <Text bold={row.key === focus}>{clip(row.key, key).padEnd(key + GAP)}</Text>
            {runtime > 0 && (
              <Text dimColor>{clip(row.runtime, runtime - GAP).padEnd(runtime)}</Text>
            )}
            <Text color={colour}>{row.word.padEnd(word + 1)}</Text>
            <Text dimColor>{(row.ms === undefined ? "" : elapsed(row.ms)).padStart(time)}</Text>
            {rest > 3 && <Text dimColor={resting}>{" ".repeat(GAP) + clip(row.latest, rest)}</Text>}
          </Text>
        );
      })}
    </Box>
  );
}
