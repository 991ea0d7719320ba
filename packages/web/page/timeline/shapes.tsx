import { captionsOf } from "./captions.ts";
import { extentOf, type Geometry, type Track } from "./geometry.ts";
import type { Mark, Message, Turn, Wait } from "./timeline-data.ts";

const NO_TRACK: Track = { row: 0, y: 0, bar: 0, hue: "" };
const DOT_PX = 4;

export function Shape({ mark, at }: { mark: Mark; at: Geometry }) {
  if (mark.kind === "turn")
    return <rect class={`body ${classOf(mark, at)}`} {...boxOf(mark, at)} />;
  if (mark.kind === "wait") return <WaitShade wait={mark} at={at} />;
  return <Arrow message={mark} at={at} />;
}

/** Captions are drawn after all the shapes, so that no arrow covers one. */
export function Captions({ marks, at }: { marks: readonly Mark[]; at: Geometry }) {
  return (
    <g>
      {captionsOf(marks, at).map(({ mark, text, x }, index) => (
        <text key={index} class={classOf(mark, at)} x={x} y={trackOf(mark.lane, at).y + 4}>
          {text}
        </text>
      ))}
    </g>
  );
}

export function hasFailed(mark: Mark): boolean {
  return mark.kind === "turn" && mark.end !== undefined && mark.ending !== "completed";
}

function trackOf(lane: string | undefined, at: Geometry): Track {
  return at.tracks.get(lane ?? "") ?? NO_TRACK;
}

function classOf(mark: Turn | Wait, at: Geometry): string {
  if (mark.kind === "wait")
    return `wait ${trackOf(mark.on, at).hue === "hue-person" ? "hue-person" : "hue-code"}`;
  const state = mark.end === undefined ? "lasting" : hasFailed(mark) ? "failed" : "";
  return `turn ${trackOf(mark.lane, at).hue} ${state}`;
}

function boxOf(mark: Turn | Wait, at: Geometry) {
  const { y, bar } = trackOf(mark.lane, at);
  const { x, width } = extentOf(at, mark);
  return { x, width, y: y - bar / 2, height: bar - 1, rx: Math.min(bar / 4.4, width / 3) };
}

function WaitShade({ wait, at }: { wait: Wait; at: Geometry }) {
  const box = boxOf(wait, at);
  const asked = trackOf(wait.on, at);
  return (
    <g class={classOf(wait, at)}>
      <rect class="body" {...box} />
      <rect fill="url(#hatch)" {...box} />
      {asked.hue === "hue-person" && (
        <rect class="owed" {...box} y={asked.y - 2} height={4} rx={2} />
      )}
    </g>
  );
}

/**
 * A message's arrow, from the time sent to the time read. Inside a folded row, only a dot shows.
 */
function Arrow({ message, at }: { message: Message; at: Geometry }) {
  const x = at.scale.x(message.start);
  const [from, to] = [trackOf(message.lane, at), trackOf(message.to, at)];
  if (from === NO_TRACK) {
    return <path class="event body hue-code" d={`M${x} ${to.y - 7}l7 7l-7 7l-7 -7z`} />;
  }
  const way = Math.sign(to.row - from.row);
  const isAgent = ({ hue }: Track) => hue !== "hue-person" && hue !== "hue-code";
  const edge = (track: Track) => (isAgent(track) ? track.bar / 2 : DOT_PX);
  const [y, tipY] = [from.y + way * edge(from), to.y - way * edge(to)];
  const tipX = message.end === undefined ? x : at.scale.x(message.end) + 3;
  const neckY = tipY - way * 6;
  const bend = (y + neckY) / 2;
  const line = `M${x} ${y}C${x} ${bend} ${tipX} ${bend} ${tipX} ${neckY}`;
  return (
    <g class={`arrow ${message.act} ${from.hue}`}>
      {way !== 0 && (
        <>
          <path class="reach" d={line} />
          <path class="line" d={line} />
          <path class="head" d={`M${tipX} ${tipY}L${tipX - 3.5} ${neckY}h7z`} />
        </>
      )}
      <circle class="body" cx={x} cy={isAgent(from) ? y : from.y} r={3.5} />
    </g>
  );
}
