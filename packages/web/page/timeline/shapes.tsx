import { duration, tokens } from "../format.ts";
import { BAR_PX, extentOf, fitting, type Geometry } from "./geometry.ts";
import type { Mark, Message, Turn, Wait } from "./story.ts";

export function Shape({ mark, at }: { mark: Mark; at: Geometry }) {
  if (mark.kind === "turn") return <TurnBar turn={mark} at={at} />;
  if (mark.kind === "wait") return <WaitShade wait={mark} at={at} />;
  return <Arrow message={mark} at={at} />;
}

function TurnBar({ turn, at }: { turn: Turn; at: Geometry }) {
  const { x, width } = extentOf(at, turn);
  const { y = 0, hue } = at.lanes.get(turn.lane) ?? {};
  const took = duration((turn.end ?? at.end) - turn.start);
  const spent = turn.usage?.inputTokens ? `${tokens(turn.usage)} tokens` : "";
  const joined = (...parts: string[]) => parts.filter(Boolean).join(" · ");
  const failed = turn.ending !== undefined && turn.ending !== "completed";
  return (
    <g class={`turn ${hue} ${failed ? "failed" : ""} ${turn.end === undefined ? "lasting" : ""}`}>
      <rect class="body" x={x} width={width} y={y - BAR_PX / 2} height={BAR_PX} rx={5} />
      <text x={x + 8} y={y + 4}>
        {fitting(width, joined(turn.label, took, spent), joined(turn.label, took), took)}
      </text>
    </g>
  );
}

function WaitShade({ wait, at }: { wait: Wait; at: Geometry }) {
  const { x, width } = extentOf(at, wait);
  const y = at.lanes.get(wait.lane)?.y ?? 0;
  const asked = at.lanes.get(wait.on ?? "");
  const box = { x, width, y: y - BAR_PX / 2, height: BAR_PX, rx: 5 };
  const took = duration((wait.end ?? at.end) - wait.start);
  const what = wait.on ? `waits for ${wait.on}` : "waits to retry";
  return (
    <g class={`wait ${asked?.hue === "hue-person" ? "hue-person" : "hue-code"}`}>
      <rect class="body" {...box} />
      <rect fill="url(#hatch)" {...box} />
      <text x={x + width - 8} y={y + 4}>
        {fitting(width - 24, `${what} · ${took}`, took)}
      </text>
      {asked?.hue === "hue-person" && (
        <rect class="owed" x={x} width={width} y={asked.y - 2} height={4} rx={2} />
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
