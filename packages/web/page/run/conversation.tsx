import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { inert, moment } from "../format.ts";
import { senderOf } from "../timeline/detail.tsx";
import { hueOf } from "../timeline/geometry.ts";
import type { Story } from "../timeline/story.ts";
import { Output, Value } from "./values.tsx";

const PAGE = 100;

/** Every message of the run, oldest first. It follows the newest, unless the reader scrolled away. */
export function Conversation({ story }: { story: Story }) {
  const [limit, setLimit] = useState(PAGE);
  const list = useRef<HTMLDivElement>(null);
  const messages = story.marks.filter((mark) => mark.kind === "message");
  const hidden = Math.max(0, messages.length - limit);
  const before = list.current;
  const follows = !before || before.scrollHeight - before.scrollTop - before.clientHeight < 24;
  useLayoutEffect(() => {
    if (follows) list.current?.scrollTo({ top: list.current.scrollHeight });
  }, [messages.length]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <div class="conversation" ref={list} tabIndex={0}>
      {messages.length === 0 && <p class="aside">None has passed in this run.</p>}
      {hidden > 0 && (
        <button type="button" class="plain" onClick={() => setLimit(limit + PAGE)}>
          Show earlier ({hidden})
        </button>
      )}
      {messages.slice(hidden).map((message, index) => (
        <div key={hidden + index} class={`message ${hueOf(story.lanes, message.lane)}`}>
          <span>
            <b class="dotted">{senderOf(message)}</b>
            {message.act !== "event" && ` ${message.act} ${message.to}`}
          </span>
          <time>{moment(message.start)}</time>
          <div class="said">
            {message.act === "event" ? (
              <Output>{message.text}</Output>
            ) : (
              <Value value={message.text} />
            )}
          </div>
          {message.fate && <p class="problem">{inert(message.fate)}</p>}
        </div>
      ))}
    </div>
  );
}
