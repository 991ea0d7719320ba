import { cost, count, duration, escapeControls, timeText } from "../format.ts";
import { Icon } from "../parts/icon.tsx";
import { Text } from "../parts/labels.tsx";
import type { Mark, Message } from "./timeline-data.ts";

export function senderOf({ lane, by }: Message): string {
  if (lane === undefined) return `event ${by}`;
  return by === undefined ? lane : `${escapeControls(by)} (${lane})`;
}

export function titleOf(mark: Mark): string {
  if (mark.kind === "turn") return `${mark.lane}'s turn${mark.label && `: ${mark.label}`}`;
  if (mark.kind === "wait") return `${mark.lane} waits ${mark.on ? `for ${mark.on}` : "to retry"}`;
  return mark.act === "event" ? senderOf(mark) : `${senderOf(mark)} ${mark.act} ${mark.to}`;
}

/** The text under the chart, for the mark that is chosen or pointed at. */
export function Detail({ mark, end }: { mark: Mark; end: number }) {
  const text = (mark.kind === "turn" && mark.reason) || mark.text;
  return (
    <>
      <b>{titleOf(mark)}</b>
      <span class="aside">{factsOf(mark, end).filter(Boolean).join(" · ")}</span>
      {text && <Text>{text}</Text>}
    </>
  );
}

function factsOf(mark: Mark, end: number): (string | false | undefined)[] {
  const start = timeText(mark.start);
  const took = duration((mark.end ?? end) - mark.start);
  if (mark.kind === "message")
    return [start, mark.end !== undefined && `read after ${took}`, mark.deliveryProblem];
  const facts = [start, mark.end === undefined ? `${took} so far` : took, mark.ending];
  if (mark.kind === "wait" || !mark.usage?.inputTokens) return facts;
  const { inputTokens, cachedInputTokens, outputTokens } = mark.usage;
  return [
    ...facts,
    `${count(inputTokens)} tokens in (${count(cachedInputTokens)} cached)`,
    `${count(outputTokens)} out`,
    cost(mark.usage),
  ];
}

export function Legend() {
  return (
    <div class="legend aside">
      <span class="of-turn">turn</span>
      <span class="of-wait">wait</span>
      <span>
        <Icon name="arrow" /> message, from sent to read
      </span>
      <span>‹ › a quiet stretch, folded</span>
      <span class="end">Pick a turn to open it</span>
    </div>
  );
}
