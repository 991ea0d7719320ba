import { splitQualified } from "@awf/client/internal/child-groups";
import { duration } from "../format.ts";
import { extentOf, fitting, type Geometry } from "./geometry.ts";
import type { Band } from "./timeline-data.ts";

interface Props {
  /** The stages of one workflow, which do not overlap. */
  readonly stages: readonly Band[];
  readonly at: Geometry;
  /** The bands' vertical centre. */
  readonly y: number;
  /** Marks are drawn over the bands, so the bands are taller and have no text. */
  readonly covered?: boolean;
}

export function StageBands({ stages, at, y, covered }: Props) {
  const height = covered ? 28 : 20;
  return (
    <>
      {stages.map((stage, index) => {
        const { x, width } = extentOf(at, stage);
        const took = duration((stage.end ?? at.end) - stage.start);
        const { name } = splitQualified(stage.label);
        return (
          <g key={index} class={`stage ${stage.failed ? "failed" : ""}`}>
            <title>{`Stage ${stage.label}, ${took}`}</title>
            <rect x={x} width={Math.max(3, width - 1)} y={y - height / 2} height={height} rx={4} />
            <text x={x + 8} y={y + 4}>
              {!covered && fitting(width, `${name} · ${took}`, name)}
            </text>
          </g>
        );
      })}
    </>
  );
}
