import { ownMembers } from "@awf/client/internal/child-groups";
import type { DiffSize } from "@awf/client/internal/diffs";
import { usageText } from "@awf/client/internal/figures";
import type { CommandSpan, Item, RunState, Timeline } from "@awf/core";
import { hasUsage } from "@awf/core/internal";
import { Box, renderToString, Text } from "ink";
import stringWidth from "string-width";
import { AgentTable } from "./agent-table.tsx";
import { CommandTable, commandRows } from "./command-table.tsx";
import { clip, wrap } from "./fit-text.ts";
import { inputRows } from "./input-rows.ts";
import { ItemTable, itemRows } from "./item-table.tsx";
import { fitOutline, outlineOf } from "./outline.ts";
import type { PromptState } from "./prompt.ts";
import { labelOf, questionLines, statusLine } from "./prompt-text.ts";
import { RunHeading } from "./run-heading.tsx";
import type { Frame, Size } from "./screen.ts";
import type { AgentRow } from "./view-model.ts";

export interface FrameData {
  readonly state: RunState;
  readonly timeline: Timeline;
  readonly items: readonly Item[];
  readonly agents: readonly AgentRow[];
  /** The commands that are running. */
  readonly commands: readonly CommandSpan[];
  /** The size of the changes that rest on the assumption of the question at the prompt. */
  readonly resting?: DiffSize;
  readonly now: number;
}

const MOST_INPUT_ROWS = 5;
/** The rows that the agents keep, however long the question is. */
const LEAST_AGENT_ROWS = 3;

/**
 * Renders the part that is redrawn, which is always shorter than the screen. `clipped` is true if
 * only the end of the question fits.
 */
export function liveFrame(
  frameData: FrameData,
  prompt: PromptState,
  size: Size,
): Frame & { readonly clipped: boolean } {
  const { state, timeline, items, agents, commands, now } = frameData;
  // Terminals differ on where the cursor is after a full row, so the last column stays empty.
  const columns = size.columns - 1;
  const height = size.rows - 1;
  const label = `${clip(labelOf(prompt), Math.floor(columns / 2))} › `.trimStart();
  const indent = stringWidth(label);
  const input = inputRows(
    prompt.draft,
    columns - indent,
    Math.min(MOST_INPUT_ROWS, Math.ceil(height / 5)),
  );

  const outline = outlineOf(agents, timeline);
  const hasStages = ownMembers(timeline.stages, ({ stage }) => stage).length > 0;
  // Two blank rows, the heading and the status line are always there; stages take two more.
  const room = height - 4 - (hasStages ? 2 : 0) - input.rows.length;
  const [asker, ...body] = prompt.question
    ? questionLines(prompt.question, state, frameData.resting).flatMap((line) =>
        wrap(line, columns),
      )
    : [];
  const bodyRoom = Math.max(2, room - 1 - Math.min(outline.length, LEAST_AGENT_ROWS));
  const clipped = body.length > bodyRoom;
  const shownBody = clipped ? ["  … all of it is above", ...body.slice(1 - bodyRoom)] : body;
  const mostRows = Math.ceil(height * 0.6) + (items.length > 0 ? 1 : 0);
  const listRoom = Math.min(room - (asker ? 1 + shownBody.length : 0), mostRows);
  const commandRoom = commandRows(commands, listRoom);
  const tableRoom = listRoom - commandRoom;
  const itemRoom = itemRows(items, tableRoom, outline.length);
  const agentRoom = tableRoom - itemRoom;
  const dividesTables = itemRoom > 0 && outline.length > 0 && agentRoom > outline.length;
  const { shown, more } = fitOutline(outline, agentRoom, prompt.focus);
  const accent = prompt.stale ? "red" : prompt.question ? "yellow" : "cyan";
  const urgent = prompt.stale || prompt.notice !== undefined;

  const lines = renderToString(
    <Box flexDirection="column" paddingTop={1}>
      <RunHeading {...frameData} columns={columns} />
      <ItemTable items={items} room={itemRoom} columns={columns} />
      {dividesTables && <Text dimColor>{clip("  agents:", columns)}</Text>}
      <AgentTable lines={shown} all={outline} now={now} columns={columns} focus={prompt.focus} />
      {more && <Text dimColor>{clip(`    ${more}`, columns)}</Text>}
      <CommandTable commands={commands} room={commandRoom} columns={columns} now={now} />
      <Box flexDirection="column" paddingTop={1}>
        {asker && (
          <Text color={accent} bold>
            {asker}
          </Text>
        )}
        {asker && <Text>{shownBody.join("\n")}</Text>}
        <Text>
          <Text color={accent}>{label}</Text>
          {input.rows.join(`\n${" ".repeat(indent)}`)}
        </Text>
        <Text color={urgent ? "yellow" : undefined} dimColor={!urgent}>
          {clip(statusLine(prompt, state, columns), columns)}
        </Text>
      </Box>
    </Box>,
    { columns },
  )
    .split("\n")
    .slice(-height);
  const row = Math.max(0, lines.length - 1 - input.rows.length + input.cursor.row);
  return { lines, cursor: { row, column: indent + input.cursor.column }, clipped };
}

/** What stays on the screen when the run is over: each stage, and every agent with its usage. */
export function summaryLines(frameData: FrameData, size: Size): string[] {
  if (
    frameData.agents.length + frameData.timeline.stages.length + frameData.timeline.calls.length ===
    0
  )
    return [];
  const columns = size.columns - 1;
  const rows = frameData.agents.map((row) => ({
    ...row,
    latest: hasUsage(row.usage) ? usageText(row.usage) : "",
  }));
  const outline = outlineOf(rows, frameData.timeline);
  return renderToString(
    <Box flexDirection="column" paddingY={1}>
      <RunHeading {...frameData} columns={columns} />
      <AgentTable lines={outline} all={outline} now={frameData.now} columns={columns} />
    </Box>,
    { columns },
  ).split("\n");
}
