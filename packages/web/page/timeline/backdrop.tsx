import { clockTime, duration } from "../format.ts";
import { AXIS_PX, extentOf, fitting, type Geometry, LANE_PX, MARGIN_PX } from "./geometry.ts";
import type { Story } from "./story.ts";

const TICK_LABEL_PX = 56;

/** What lies behind the marks: the axis, the folds, the stages, and the times with no process. */
export function Backdrop({ story, at, live }: { story: Story; at: Geometry; live: boolean }) {
  const { scale, top, height } = at;
  const right = scale.x(at.end);
  const folds = scale.folds.map((fold) => ({ ...extentOf(at, fold), ms: fold.end - fold.start }));
  const hasRoom = (x: number) =>
    x + TICK_LABEL_PX < right + MARGIN_PX &&
    !folds.some((fold) => x < fold.x + fold.width - 1 && x + TICK_LABEL_PX > fold.x + 8);
  return (
    <g>
      <defs>
        <pattern
          id="hatch"
          width="6"
          height="6"
          patternUnits="userSpaceOnUse"
          patternTransform="rotate(45)"
        >
          <path class="hatch" d="M1 0v6" />
        </pattern>
      </defs>
      {story.pauses
        .filter(({ start }) => start < at.end)
        .map((pause) => {
          const { x, width } = extentOf(at, pause);
          return (
            <g key={pause.start} class="pause">
              <rect x={x} width={width} y={AXIS_PX} height={height - AXIS_PX} />
              <text x={x + width / 2} y={height - 5}>
                {fitting(width, pause.label)}
              </text>
            </g>
          );
        })}
      {story.lanes.map(({ key }, index) => (
        <path
          key={key}
          class="rule"
          d={`M${-MARGIN_PX} ${top + index * LANE_PX + 0.5}H${right + MARGIN_PX}`}
        />
      ))}
      {scale.ticks.map((time) => {
        const x = Math.round(scale.x(time)) + 0.5;
        return (
          <g key={time} class="tick">
            <path d={`M${x} 10V${height}`} />
            <text x={x + 5} y={20}>
              {hasRoom(x) && clockTime(time)}
            </text>
          </g>
        );
      })}
      {folds.map(({ x, width, ms }, index) => (
        <g key={index} class="fold">
          <path d={`M${x} 10V${height}M${x + width + 1} 10V${height}`} />
          <text x={x + width / 2} y={20}>
            {fitting(width + 8, `‹ ${duration(ms)} ›`, duration(ms))}
          </text>
        </g>
      ))}
      {story.stages.map((stage, index) => {
        const { x, width } = extentOf(at, stage);
        const took = duration((stage.end ?? at.end) - stage.start);
        return (
          <g key={index} class={`stage ${stage.failed ? "failed" : ""}`}>
            <title>{`Stage ${stage.label}, ${took}`}</title>
            <rect x={x} width={Math.max(3, width - 1)} y={AXIS_PX + 2} height={20} rx={4} />
            <text x={x + 8} y={AXIS_PX + 16}>
              {fitting(width, `${stage.label} · ${took}`, stage.label)}
            </text>
          </g>
        );
      })}
      {live && (
        <g class="now">
          <path d={`M${right} ${AXIS_PX - 4}V${height}`} />
          <circle cx={right} cy={AXIS_PX - 4} r={3} />
        </g>
      )}
    </g>
  );
}
