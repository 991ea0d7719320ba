import { duration, tokens } from "../format.ts";
import { BAR_PX, extentOf, fitting, type Geometry } from "./geometry.ts";
import type { Mark, Message, Turn, Wait } from "./story.ts";

export function Shape({ mark, at }: { mark: Mark; at: Geometry }) {
  if (mark.kind === "turn")
    return <rect class={`body ${classOf(mark, at)}`} {...boxOf(mark, at)} />;
  if (mark.kind === "wait") return <WaitShade wait={mark} at={at} />;
  return <Arrow message={mark} at={at} />;
}

/** Apart from its shape, since it lies over the arrows that cross it. */
export function Caption({ mark, at }: { mark: Mark; at: Geometry }) {
  if (mark.kind === "message") return null;
  const { x, width } = extentOf(at, mark);
  const y = (at.lanes.get(mark.lane)?.y ?? 0) + 4;
  const took = duration((mark.end ?? at.end) - mark.start);
  const joined = (...parts: string[]) => parts.filter(Boolean).join(" · ");
  if (mark.kind === "turn") {
    const spent = mark.usage?.inputTokens ? `${tokens(mark.usage)} tokens` : "";
    const text = fitting(width, joined(mark.label, took, spent), joined(mark.label, took), took);
    return text === undefined ? null : (
      <text class={classOf(mark, at)} x={x + 8} y={y}>
        {text}
      </text>
    );
  }
  // The turn that asked covers the start of the wait.
  const asking = at.turns.get(mark.lane)?.findLast(({ start }) => start <= mark.start);
  const covered = asking ? at.scale.x(asking.end ?? at.end) - x : 0;
  const what = mark.on ? `waits for ${mark.on}` : "waits to retry";
  const text = fitting(width - Math.max(0, covered), joined(what, took), took);
  return text === undefined ? null : (
    <text class={classOf(mark, at)} x={x + width - 8} y={y}>
      {text}
    </text>
  );
}

function classOf(mark: Turn | Wait, at: Geometry): string {
  if (mark.kind === "wait")
    return `wait ${at.lanes.get(mark.on ?? "")?.hue === "hue-person" ? "hue-person" : "hue-code"}`;
  const state = mark.end === undefined ? "lasting" : mark.ending === "completed" ? "" : "failed";
  return `turn ${at.lanes.get(mark.lane)?.hue} ${state}`;
}

function boxOf(mark: Turn | Wait, at: Geometry) {
  const y = (at.lanes.get(mark.lane)?.y ?? 0) - BAR_PX / 2;
  return { ...extentOf(at, mark), y, height: BAR_PX, rx: 5 };
}

function WaitShade({ wait, at }: { wait: Wait; at: Geometry }) {
  const box = boxOf(wait, at);
  const asked = at.lanes.get(wait.on ?? "");
  return (
    <g class={classOf(wait, at)}>
      <rect class="body" {...box} />
      <rect fill="url(#hatch)" {...box} />
      {asked?.hue === "hue-person" && (
        <rect class="owed" {...box} y={asked.y - 2} height={4} rx={2} />
      )}
    </g>
  );
}

/** From when it was sent to when it was read. */
function Arrow({ message, at }: { message: Message; at: Geometry }) {
  const x = at.scale.x(message.start);
  const from = at.lanes.get(message.lane ?? "");
  const to = at.lanes.get(message.to) ?? { y: 0, hue: "" };
  if (!from) {
    return <path class="event body hue-code" d={`M${x} ${to.y - 7}l7 7l-7 7l-7 -7z`} />;
  }
  const way = Math.sign(to.y - from.y);
  const edge = (hue: string) => (hue === "hue-person" || hue === "hue-code" ? 4 : BAR_PX / 2);
  const [y, tipY] = [from.y + way * edge(from.hue), to.y - way * edge(to.hue)];
  const tipX = message.end === undefined ? x : at.scale.x(message.end) + 3;
  const neckY = tipY - way * 6;
  const bend = (y + neckY) / 2;
  const line = `M${x} ${y}C${x} ${bend} ${tipX} ${bend} ${tipX} ${neckY}`;
  return (
    <g class={`arrow ${message.act} ${from.hue}`}>
      <path class="reach" d={line} />
      <path class="line" d={line} />
      <path class="head" d={`M${tipX} ${tipY}L${tipX - 3.5} ${neckY}h7z`} />
      <circle class="body" cx={x} cy={edge(from.hue) === 4 ? from.y : y} r={3.5} />
    </g>
  );
}
