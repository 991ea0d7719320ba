import { elapsed } from "@awf/client/internal/figures";
import { Box, Text } from "ink";
import type { ReactElement } from "react";
import { clip } from "./fit-text.ts";
import { LOOKS } from "./looks.ts";
import type { OutlineLine } from "./outline.ts";
import { StageLine } from "./stage-line.tsx";

/** From this width, a row has room for its runtime. */
const WIDE_COLUMNS = 90;
const GAP = 2;

export interface AgentTableProps {
  readonly lines: readonly OutlineLine[];
  /**
   * Every line, shown or not. The columns are sized to these, so they stay still as lines come and
   * go.
   */
  readonly all: readonly OutlineLine[];
  readonly columns: number;
  readonly now: number;
  readonly focus?: string;
}

export function AgentTable({ lines, all, columns, now, focus }: AgentTableProps): ReactElement {
  const widest = (cells: readonly string[], least: number, most: number) =>
    Math.min(most, Math.max(least, ...cells.map((cell) => cell.length)));
  const cells = (cell: "word" | "runtime") =>
    all.map((line) => ("agent" in line ? line.agent[cell] : ""));
  const labels = all.map(({ label }) => label);
  const key = widest(labels, 0, Math.floor(columns / 3));
  const word = widest(cells("word"), "working".length, columns);
  const runtime = columns < WIDE_COLUMNS ? 0 : widest(cells("runtime"), 0, 18) + GAP;
  const time = "59m 59s".length;
  const rest = columns - (4 + key + GAP + runtime + word + 1 + time + GAP);
  return (
    <Box flexDirection="column">
      {lines.map((line) => {
        const label = clip(line.label, key).padEnd(key + GAP);
        if ("stages" in line) {
          const { mark, colour } = LOOKS[line.status];
          return (
            <Box key={`${line.key}/`}>
              <Box flexShrink={0}>
                <Text color={colour}>{`  ${mark} `}</Text>
                <Text bold>{label}</Text>
              </Box>
              <StageLine stages={line.stages} now={now} />
            </Box>
          );
        }
        const row = line.agent;
        const { mark, colour } = LOOKS[row.status];
        const resting = row.status === "done" || row.status === "idle";
        return (
          <Text key={row.key} wrap="truncate">
            <Text color="cyan">{row.key === focus ? "› " : "  "}</Text>
            <Text color={colour}>{mark} </Text>
            <Text bold={row.key === focus}>{label}</Text>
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
