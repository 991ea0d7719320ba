import { extentOf, fitting, type Geometry, MARGIN_PX } from "./geometry.ts";
import { StageBands } from "./stage-bands.tsx";
import type { Band } from "./timeline-data.ts";

/** What lies behind the marks: the rows, the axis's lines, children's stages, and the times with no process. */
export function Backdrop(props: { pauses: readonly Band[]; at: Geometry; live: boolean }) {
  const { pauses, at, live } = props;
  const { scale, rows, rowHeight, width, height } = at;
  const down = (x: number) => `M${x} 0V${height}`;
  const across = (row: number) => `M${-MARGIN_PX} ${row * rowHeight - 0.5}h${width}`;
  const foldEdges = scale.folds.flatMap(({ start, end }) => [scale.x(start), scale.x(end)]);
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
      {pauses
        .filter(({ start }) => start < at.end)
        .map((pause) => {
          const { x, width } = extentOf(at, pause);
          return (
            <g key={pause.start} class="pause">
              <rect x={x} width={width} height={height} />
              <text x={x + width / 2} y={height - 3}>
                {fitting(width, pause.label)}
              </text>
            </g>
          );
        })}
      <path class="rule" d={rows.map((_, row) => across(row)).join("")} />
      <g class="tick">
        <path d={scale.ticks.map((time) => down(Math.round(scale.x(time)) + 0.5)).join("")} />
      </g>
      <g class="fold">
        <path d={foldEdges.map(down).join("")} />
      </g>
      {rows.map(
        (row, index) =>
          row.kind === "child" && (
            <StageBands
              key={row.key}
              stages={row.stages}
              at={at}
              y={(index + 0.5) * rowHeight}
              covered={row.folded}
            />
          ),
      )}
      {live && <path class="now" d={down(scale.x(at.end))} />}
    </g>
  );
}
