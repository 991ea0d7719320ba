import { useMemo } from "preact/hooks";
import { Backdrop } from "./backdrop.tsx";
import { titleOf } from "./detail.tsx";
import { type Geometry, MARGIN_PX } from "./geometry.ts";
import { neighbour } from "./neighbour.ts";
import { Captions, hasFailed, Shape } from "./shapes.tsx";
import type { Mark, TimelineData } from "./timeline-data.ts";

/** A mark is identified by its index in `timeline.marks`. */
interface Props {
  readonly timeline: TimelineData;
  readonly at: Geometry;
  readonly live: boolean;
  readonly chosen?: number;
  onChoose(index: number): void;
  onHover(index: number | undefined): void;
  onOpen(index: number): void;
  onZoom(factor: number): void;
}

/** Draws the marks. One listener serves them all, since there may be thousands. */
export function Marks({ timeline, at, live, chosen, onChoose, onHover, onOpen, onZoom }: Props) {
  const { marks, pauses } = timeline;
  const layered = useMemo(
    () => [...marks.entries()].sort(([, a], [, b]) => layerOf(a) - layerOf(b)),
    [marks],
  );
  // Preact skips a memoized element, so hovering over a mark does not render the drawing again.
  const drawing = useMemo(
    () => (
      <g>
        <Backdrop pauses={pauses} at={at} live={live} />
        {layered.map(([index, mark]) => (
          // biome-ignore lint/a11y/useSemanticElements: SVG has no button element.
          <g
            key={index}
            class={index === chosen ? "mark chosen" : "mark"}
            role="button"
            aria-label={titleOf(mark)}
            tabindex={index === (chosen ?? 0) ? 0 : -1}
            data-mark={index}
            data-key={index === (chosen ?? 0) ? "t" : undefined}
          >
            <Shape mark={mark} at={at} />
          </g>
        ))}
        <Captions marks={marks} at={at} />
      </g>
    ),
    [layered, pauses, at, live, chosen],
  );

  function onKeyDown(event: KeyboardEvent & { currentTarget: Element }) {
    const { key } = event;
    const index = markOf(event);
    if (index === undefined || event.ctrlKey || event.metaKey || event.altKey) return;
    const next = neighbour(marks, at, index, key);
    if (key === "+" || key === "=" || key === "-") onZoom(key === "-" ? 0.5 : 2);
    else if (key === "Enter" || key === " ") onOpen(index);
    else if (next === undefined) return;
    else event.currentTarget.querySelector<SVGElement>(`[data-mark="${next}"]`)?.focus();
    event.preventDefault();
    onHover(undefined);
  }

  const withMark = (act: (index: number) => void) => (event: Event) => {
    const index = markOf(event);
    if (index !== undefined) act(index);
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: The marks inside are the buttons.
    <div
      onFocusIn={withMark(onChoose)}
      onClick={withMark(onOpen)}
      onKeyDown={onKeyDown}
      onPointerOver={(event) => onHover(markOf(event))}
      onPointerLeave={() => onHover(undefined)}
    >
      <svg
        width={at.width}
        height={at.height}
        viewBox={`${-MARGIN_PX} 0 ${at.width} ${at.height}`}
        aria-label="Turns, waits and messages"
      >
        {drawing}
      </svg>
    </div>
  );
}

/** In a long run the bars overlap, and a failed turn must not be hidden by the next. */
function layerOf(mark: Mark): number {
  return { wait: 0, turn: hasFailed(mark) ? 2 : 1, message: 3 }[mark.kind];
}

function markOf({ target }: Event): number | undefined {
  const mark = (target as Element).closest<SVGElement>("[data-mark]");
  return mark ? Number(mark.dataset.mark) : undefined;
}
