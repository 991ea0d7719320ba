import { duration } from "../format.ts";
import { axisLabelsOf, spansDays } from "./axis-labels.ts";
import { extentOf, fitting, type Geometry, MARGIN_PX } from "./geometry.ts";
import { StageBands } from "./stage-bands.tsx";
import type { Band } from "./timeline-data.ts";

const TIMES_PX = 30;
const DATES_PX = 12;
const STAGES_PX = 30;

export function axisHeight(stages: readonly Band[], at: Geometry): number {
  return TIMES_PX + (spansDays(at) ? DATES_PX : 0) + (stages.length > 0 ? STAGES_PX : 0);
}

/** What stays in view above the lanes: the dates and times, the folds' lengths, and the stages. */
export function Axis(props: { stages: readonly Band[]; at: Geometry; live: boolean }) {
  const { stages, at, live } = props;
  const height = axisHeight(stages, at);
  const base = axisHeight([], at);
  return (
    <svg
      class="axis"
      width={at.width}
      height={height}
      viewBox={`${-MARGIN_PX} 0 ${at.width} ${height}`}
      aria-label="Times and stages"
    >
      {axisLabelsOf(at).map(({ x, time, date, dateBefore }) => (
        <g key={x} class="tick">
          <path d={`M${x} 8V${height}`} />
          {date && (
            <text class={`date ${dateBefore ? "before" : ""}`} x={x + (dateBefore ? -5 : 5)} y={17}>
              {date}
            </text>
          )}
          <text x={x + 5} y={base - 10}>
            {time}
          </text>
        </g>
      ))}
      {at.scale.folds.map((fold) => {
        const { x, width } = extentOf(at, fold);
        const took = duration(fold.end - fold.start);
        return (
          <g key={fold.start} class="fold">
            <path d={`M${x} ${base - 20}V${height}M${x + width + 1} ${base - 20}V${height}`} />
            <text x={x + width / 2} y={base - 10}>
              {fitting(width + 8, `‹ ${took} ›`, took)}
            </text>
          </g>
        );
      })}
      <StageBands stages={stages} at={at} y={base + 12} />
      {live && (
        <g class="now">
          <path d={`M${at.scale.x(at.end)} ${base - 4}V${height}`} />
          <circle cx={at.scale.x(at.end)} cy={base - 4} r={3} />
        </g>
      )}
    </svg>
  );
}
