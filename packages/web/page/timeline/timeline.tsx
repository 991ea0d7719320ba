import type { RunDescription } from "@awf/client";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Icon } from "../parts/icon.tsx";
import { now } from "../state/now.ts";
import { Backdrop } from "./backdrop.tsx";
import { Detail, Legend, titleOf } from "./detail.tsx";
import { geometryOf, LANE_PX, MARGIN_PX } from "./geometry.ts";
import { neighbour } from "./neighbour.ts";
import type { Stretch } from "./scale.ts";
import { Caption, Shape } from "./shapes.tsx";
import type { Lane, Mark, Story } from "./story.ts";

const MAX_ZOOM = 64;
const LAYERS = ["wait", "turn", "message"];

interface Props {
  readonly story: Story;
  readonly run: RunDescription;
  /** From the first entry to the last. */
  readonly recorded: Stretch;
}

export function Timeline({ story, run, recorded }: Props) {
  const scroller = useRef<HTMLDivElement>(null);
  const [room, setRoom] = useState(0);
  const [zoom, setZoom] = useState(1);
  const [chosen, setChosen] = useState<number>();
  const [hovered, setHovered] = useState<number>();
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([box]) => setRoom(box?.contentRect.width ?? 0));
    if (scroller.current) observer.observe(scroller.current);
    return () => observer.disconnect();
  }, []);

  const { marks } = story;
  const live = run.outcome === "running" || run.outcome === "parked";
  const end = live ? Math.max(now.value, recorded.end) : recorded.end;
  const width = Math.floor(Math.max(room, 100) * zoom);
  const at = geometryOf(story, { ...recorded, end }, width);
  const shown = marks[hovered ?? chosen ?? -1];

  function zoomBy(factor: number) {
    const box = scroller.current;
    const next = Math.min(MAX_ZOOM, Math.max(1, zoom * factor));
    const focus = marks[chosen ?? -1];
    const centre = focus ? at.scale.x(focus.start) : (box?.scrollLeft ?? 0) + room / 2;
    setZoom(next);
    requestAnimationFrame(() => box?.scrollTo({ left: (centre * next) / zoom - room / 2 }));
  }

  function onKeyDown(event: KeyboardEvent) {
    const { key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key === "+" || key === "=" || key === "-") return zoomBy(key === "-" ? 0.5 : 2);
    const next = neighbour(story, chosen ?? 0, key);
    if (next === undefined) return;
    event.preventDefault();
    setHovered(undefined);
    scroller.current?.querySelector<SVGElement>(`[data-mark="${next}"]`)?.focus();
  }

  const drawn = (mark: Mark, index: number) => (
    // biome-ignore lint/a11y/useSemanticElements: SVG has no button element.
    <g
      key={index}
      class={`mark ${index === chosen ? "chosen" : ""}`}
      role="button"
      aria-label={titleOf(mark)}
      tabindex={index === (chosen ?? 0) ? 0 : -1}
      data-mark={index}
      data-key={index === (chosen ?? 0) ? "t" : undefined}
      onFocus={() => setChosen(index)}
      onClick={() => setChosen(index)}
      onKeyDown={onKeyDown}
      onPointerEnter={() => setHovered(index)}
      onPointerLeave={() => setHovered(undefined)}
    >
      <Shape mark={mark} at={at} />
    </g>
  );

  return (
    <section class="panel timeline" aria-label="Timeline">
      <div class="chart">
        <div class="lanes">
          <div class="zoom" style={{ height: `${at.top}px` }}>
            <button
              type="button"
              class="quiet square"
              aria-label="Zoom out"
              disabled={zoom === 1}
              onClick={() => zoomBy(0.5)}
            >
              <Icon name="minus" />
            </button>
            <button
              type="button"
              class="quiet square"
              aria-label="Zoom in"
              disabled={zoom === MAX_ZOOM}
              onClick={() => zoomBy(2)}
            >
              <Icon name="plus" />
            </button>
            {zoom > 1 && <span class="aside">{zoom}×</span>}
          </div>
          {story.lanes.map((lane) => (
            <LaneName key={lane.key} lane={lane} hue={at.lanes.get(lane.key)?.hue} run={run} />
          ))}
        </div>
        <div class="scroller" ref={scroller}>
          <svg
            width={width}
            height={at.height}
            viewBox={`${-MARGIN_PX} 0 ${width} ${at.height}`}
            aria-label="Turns, waits and messages"
          >
            <Backdrop story={story} at={at} live={live} />
            {LAYERS.map((kind) =>
              marks.map((mark, index) => mark.kind === kind && drawn(mark, index)),
            )}
            {marks.map((mark, index) => (
              <Caption key={index} mark={mark} at={at} />
            ))}
          </svg>
        </div>
      </div>
      <div class="detail">{shown ? <Detail mark={shown} end={end} /> : <Legend />}</div>
    </section>
  );
}

function LaneName({ lane, hue, run }: { lane: Lane; hue?: string; run: RunDescription }) {
  const agent = run.agents.find(({ key }) => key === lane.key);
  const other = { awf: "the code", user: "at the terminal" }[lane.key] ?? "participant";
  return (
    <div class={`lane ${hue}`} style={{ height: `${LANE_PX}px` }} title={lane.key}>
      <span class="avatar">
        <Icon name={lane.kind} />
      </span>
      <b>{lane.key}</b>
      <small>{agent?.runtime.harness ?? other}</small>
    </div>
  );
}
