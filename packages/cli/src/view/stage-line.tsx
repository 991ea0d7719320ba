import { splitQualified } from "@awf/client/internal/child-groups";
import { elapsed } from "@awf/client/internal/figures";
import type { StageSpan } from "@awf/core";
import { Text } from "ink";
import type { ReactElement } from "react";
import { LOOKS } from "./looks.ts";

export interface StageLineProps {
  /** The stages of one workflow, in order. */
  readonly stages: readonly StageSpan[];
  readonly now: number;
}

/** Where there is no room for all, the latest stages are kept. */
export function StageLine({ stages, now }: StageLineProps): ReactElement {
  return (
    <Text wrap="truncate-start">
      {stages.slice(-20).map((span, index) => (
        <Text key={`${span.attempt} ${span.stage}`}>
          {index > 0 && <Text dimColor> → </Text>}
          <Stage span={span} now={now} />
        </Text>
      ))}
    </Text>
  );
}

function Stage({ span, now }: { readonly span: StageSpan; readonly now: number }): ReactElement {
  const { stage, result, startedAt, endedAt = now } = span;
  const { mark, colour } = LOOKS[!result ? "running" : result.ok ? "done" : "failed"];
  return (
    <Text>
      <Text color={colour}>{mark}</Text> <Text bold={!result}>{splitQualified(stage).name}</Text>{" "}
      <Text dimColor>{elapsed(endedAt - startedAt)}</Text>
    </Text>
  );
}
