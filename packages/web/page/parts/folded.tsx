import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { reveal } from "../on-screen.ts";

/** Content that is too tall by less than this is shown whole. */
const SLACK_PX = 60;

interface Props {
  readonly height: number;
  /** What the content is, for the button that opens it. */
  readonly whole?: string;
  readonly children: ComponentChildren;
}

/** Cuts long content off at `height` pixels, with a button that shows the rest. */
export function Folded({ height, whole = "message", children }: Props) {
  const content = useRef<HTMLDivElement>(null);
  const [long, setLong] = useState(false);
  const [open, setOpen] = useState(false);
  useLayoutEffect(() => {
    const element = content.current;
    if (!element) return;
    const measure = () => setLong(element.offsetHeight > height + SLACK_PX);
    // Resizing inside the observer's callback is an error, so measure on the next frame.
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, [height]);
  const cut = long && !open;
  return (
    <div class="folded">
      <div class={cut ? "cut" : ""} style={{ maxHeight: cut ? `${height}px` : "" }}>
        <div
          ref={content}
          onFocusIn={({ target }) => {
            if (cut && target instanceof Element && target.matches(":focus-visible")) setOpen(true);
          }}
        >
          {children}
        </div>
      </div>
      {long && (
        <button
          type="button"
          class="plain"
          aria-expanded={open}
          onClick={({ currentTarget }) => {
            setOpen(!open);
            if (open) requestAnimationFrame(() => reveal(currentTarget));
          }}
        >
          {open ? "Show less" : `Show the whole ${whole}`}
        </button>
      )}
    </div>
  );
}
