import { useLayoutEffect, useRef } from "preact/hooks";
import { escapeControls, timeText } from "../format.ts";
import { useLatest } from "../parts/use-latest.tsx";
import { senderOf } from "../timeline/detail.tsx";
import { hueOf } from "../timeline/geometry.ts";
import type { TimelineData } from "../timeline/timeline-data.ts";
import { Output, Value } from "./values.tsx";

const PAGE = 100;

/**
 * Every message of the run, oldest first. Scrolls to each new one, unless the user has scrolled up.
 */
export function Conversation({ timeline }: { timeline: TimelineData }) {
  const list = useRef<HTMLDivElement>(null);
  const messages = timeline.marks.filter((mark) => mark.kind === "message");
  const { hidden, showEarlier } = useLatest(messages.length, PAGE);
  const before = list.current;
  const follows = !before || before.scrollHeight - before.scrollTop - before.clientHeight < 24;
  useLayoutEffect(() => {
    if (follows) list.current?.scrollTo({ top: list.current.scrollHeight });
  }, [messages.length]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <div class="conversation" ref={list} tabIndex={0}>
      {messages.length === 0 && <p class="aside">None has passed in this run.</p>}
      {showEarlier}
      {messages.slice(hidden).map((message, index) => (
        <div key={hidden + index} class={`message ${hueOf(timeline.lanes, message.lane)}`}>
          <span>
            <b class="dotted">{senderOf(message)}</b>
            {message.act !== "event" && ` ${message.act} ${message.to}`}
          </span>
          <time>{timeText(message.start)}</time>
          <div class="said">
            {message.act === "event" ? (
              <Output>{message.text}</Output>
            ) : (
              <Value value={message.text} />
            )}
          </div>
          {message.deliveryProblem && (
            <p class="problem">{escapeControls(message.deliveryProblem)}</p>
          )}
        </div>
      ))}
    </div>
  );
}
