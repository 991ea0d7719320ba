import type { RunDescription } from "@awf/client";
import { ownMembers } from "@awf/client/internal/child-groups";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { isLive } from "../is-live.ts";
import type { RunPart } from "../state/address.ts";
import { now } from "../state/now.ts";
import { place, runLink } from "../state/place.ts";
import { Axis, axisHeight } from "./axis.tsx";
import { Detail, Legend } from "./detail.tsx";
import { geometryOf } from "./geometry.ts";
import { Marks } from "./marks.tsx";
import { RowNames } from "./row-names.tsx";
import { type Foldable, isCrowded, rowsOf } from "./rows.ts";
import type { TimeRange } from "./scale.ts";
import type { TimelineData } from "./timeline-data.ts";
import { Zoom } from "./zoom.tsx";

/** Zooming stops here, where each of 2,000 turns is wide enough for a finger. */
const WIDEST_PX = 100_000;

interface Props {
  readonly timeline: TimelineData;
  readonly run: RunDescription;
  /** From the first entry to the last. */
  readonly recorded: TimeRange;
}

export function Timeline({ timeline, run, recorded }: Props) {
  const { chart, room } = useRoom();
  const [zoom, setZoom] = useState(1);
  const [chosen, setChosen] = useState<number>();
  const [hovered, setHovered] = useState<number>();
  const opened: RunPart = place.value.view === "run" ? place.value : {};
  const { rows, fold } = useRows(timeline, opened);

  const { marks } = timeline;
  const stages = ownMembers(timeline.stages, ({ label }) => label);
  const live = isLive(run.outcome);
  const end = live ? Math.max(now.value, recorded.end) : recorded.end;
  const width = Math.floor(Math.max(room, 100) * zoom);
  const at = useMemo(
    () => geometryOf(timeline, rows, { start: recorded.start, end }, width),
    [timeline, rows, recorded.start, end, width],
  );
  const shown = marks[hovered ?? chosen ?? -1];

  const { agent, turn } = opened.turn ?? {};
  useLayoutEffect(() => {
    const index = marks.findIndex(
      (mark) => mark.kind === "turn" && mark.lane === agent && mark.number === turn,
    );
    if (index >= 0) setChosen(index);
  }, [agent, turn]);

  function open(index: number) {
    const mark = marks[index];
    setChosen(index);
    if (mark?.kind !== "turn") return;
    location.hash = runLink(run.ref, { turn: { agent: mark.lane, turn: mark.number } });
  }

  const most = 2 ** Math.floor(Math.log2(WIDEST_PX / Math.max(room, 100)));
  function zoomBy(factor: number) {
    const box = chart.current;
    const next = Math.min(most, Math.max(1, zoom * factor));
    const focus = marks[chosen ?? -1];
    const centre = focus ? at.scale.x(focus.start) : (box?.scrollLeft ?? 0) + room / 2;
    setZoom(next);
    requestAnimationFrame(() => box?.scrollTo({ left: (centre * next) / zoom - room / 2 }));
  }

  return (
    <section class="panel timeline" aria-label="Timeline">
      <div
        class={isCrowded(timeline.lanes) ? "chart crowded" : "chart"}
        style={{ scrollPaddingTop: `${axisHeight(stages, at) + 8}px` }}
        ref={chart}
      >
        <div class="over-lanes">
          <Zoom zoom={zoom} most={most} onZoom={zoomBy} />
          {room > 0 && <Axis stages={stages} at={at} live={live} />}
        </div>
        <div>
          <RowNames at={at} run={run} onFold={fold} />
          {room > 0 && (
            <Marks
              {...{ timeline, at, live, chosen }}
              onChoose={setChosen}
              onHover={setHovered}
              onOpen={open}
              onZoom={zoomBy}
            />
          )}
        </div>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div class="detail" tabIndex={0}>
        {shown ? <Detail mark={shown} end={end} /> : <Legend />}
      </div>
    </section>
  );
}

/** The width that the chart has beside the rows' names. */
function useRoom() {
  const chart = useRef<HTMLDivElement>(null);
  const [room, setRoom] = useState(0);
  useLayoutEffect(() => {
    const box = chart.current;
    const names = box?.querySelector<HTMLElement>(".lanes");
    if (!box || !names) return;
    const measure = () => setRoom(box.clientWidth - names.offsetWidth);
    const observer = new ResizeObserver(measure);
    measure();
    observer.observe(box);
    observer.observe(names);
    return () => observer.disconnect();
  }, []);
  return { chart, room };
}

/**
 * The rows, with the user's folds. A heading starts unfolded if there is room, or the URL names its
 * item.
 */
function useRows(timeline: TimelineData, opened: RunPart) {
  const [folds, setFolds] = useState<ReadonlyMap<string, boolean>>(new Map());
  const idOf = ({ kind, key }: Foldable) => `${kind} ${key}`;
  const startsFolded = ({ item }: Foldable) =>
    isCrowded(timeline.lanes) && (item === undefined || item !== opened.item);
  const rows = useMemo(
    () => rowsOf(timeline, (heading) => folds.get(idOf(heading)) ?? startsFolded(heading)),
    [timeline, folds, opened.item],
  );
  const fold = (heading: Foldable, folded: boolean) =>
    setFolds(new Map(folds).set(idOf(heading), folded));
  return { rows, fold };
}
