import { ownMembers } from "@awf/client/internal/child-groups";
import { elapsed, usageText } from "@awf/client/internal/figures";
import type { RunState, Timeline } from "@awf/core";
import { hasUsage } from "@awf/core/internal";
import { Box, Text } from "ink";
import type { ReactElement } from "react";
import stringWidth from "string-width";
import { clip } from "./fit-text.ts";
import { StageLine } from "./stage-line.tsx";

export interface RunHeadingProps {
  readonly state: RunState;
  readonly timeline: Timeline;
  readonly now: number;
  readonly columns: number;
}

/** A rule with the run's name, time and usage, over a line of its own stages if it has any. */
export function RunHeading({ state, timeline, now, columns }: RunHeadingProps): ReactElement {
  const time = elapsed(now - (timeline.attempts.at(-1)?.startedAt ?? now));
  const totals = hasUsage(state.usage) ? `${time} · ${usageText(state.usage)}` : time;
  const name = clip(state.ref, Math.max(8, columns - totals.length - 8));
  const rule = "─".repeat(Math.max(1, columns - stringWidth(name) - totals.length - 4));
  // A child workflow's stages are shown beside that child's heading instead.
  const stages = ownMembers(timeline.stages, ({ stage }) => stage);
  const hasTable = state.agents.size > 0 || timeline.calls.length > 0;
  return (
    <Box flexDirection="column">
      <Text wrap="truncate">
        <Text dimColor>─ </Text>
        <Text bold>{name}</Text>
        <Text dimColor> {rule} </Text>
        {totals}
      </Text>
      {stages.length > 0 && (
        <Box paddingLeft={2} paddingBottom={hasTable ? 1 : 0}>
          <StageLine stages={stages} now={now} />
        </Box>
      )}
    </Box>
  );
}
