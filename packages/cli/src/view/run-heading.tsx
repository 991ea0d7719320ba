import { usageText } from "@awf/client/internal/figures";
import type { RunState, StageSpan, Timeline } from "@awf/core";
import { hasUsage } from "@awf/core/internal";
import { Box, Text } from "ink";
import type { ReactElement } from "react";
import stringWidth from "string-width";
import { elapsed } from "./agent-table.tsx";
import { clip } from "./fit-text.ts";

export interface RunHeadingProps {
  readonly state: RunState;
  readonly timeline: Timeline;
  readonly now: number;
  readonly columns: number;
}

/** A rule with the run's name, time and usage, over a line of its stages if it has any. */
export function RunHeading({ state, timeline, now, columns }: RunHeadingProps): ReactElement {
  const time = elapsed(now - (timeline.attempts.at(-1)?.startedAt ?? now));
  const totals = hasUsage(state.usage) ? `${time} · ${usageText(state.usage)}` : time;
  const name = clip(state.ref, Math.max(8, columns - totals.length - 8));
  const rule = "─".repeat(Math.max(1, columns - stringWidth(name) - totals.length - 4));
  return (
    <Box flexDirection="column">
      <Text wrap="truncate">
        <Text dimColor>─ </Text>
        <Text bold>{name}</Text>
        <Text dimColor> {rule} </Text>
        {totals}
      </Text>
      {timeline.stages.length > 0 && (
        <Box paddingLeft={2} paddingBottom={state.agents.size > 0 ? 1 : 0}>
          <Text wrap="truncate-start">
            {timeline.stages.slice(-20).map((span, index) => (
              <Text key={`${span.attempt} ${span.stage}`}>
                {index > 0 && <Text dimColor> → </Text>}
                <Stage span={span} now={now} />
              </Text>
            ))}
          </Text>
        </Box>
      )}
    </Box>
  );
}

function Stage({ span, now }: { readonly span: StageSpan; readonly now: number }): ReactElement {
  const { stage, result, startedAt, endedAt = now } = span;
  const [mark, colour] = !result ? ["▶", "blue"] : result.ok ? ["✓", "green"] : ["✗", "red"];
  return (
    <Text>
      <Text color={colour}>{mark}</Text> <Text bold={!result}>{stage}</Text>{" "}
      <Text dimColor>{elapsed(endedAt - startedAt)}</Text>
    </Text>
  );
}
