import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { isOnScreen, reveal } from "../on-screen.ts";
import { useSettled } from "./use-settled.ts";

export function isSendKey({ key, ctrlKey, metaKey, isComposing }: KeyboardEvent): boolean {
  return key === "Enter" && (ctrlKey || metaKey) && !isComposing;
}

/** A key sends only what is in view. Otherwise it brings that into view, for a second press. */
export function sendIfSeen(event: KeyboardEvent, send: () => void): void {
  event.preventDefault();
  const { target } = event;
  if (event.repeat || !(target instanceof Element)) return;
  if (isOnScreen(target)) send();
  else reveal(target);
}

/** Not Space, which every button is expected to take. */
function isWriting({ key }: KeyboardEvent): boolean {
  return /^(\S|Backspace|Dead|Process)$/u.test(key);
}

interface Props {
  readonly class: string;
  /** The key that leads here. */
  readonly shortcut?: string;
  readonly disabled: boolean;
  readonly children: ComponentChildren;
  onSend(): void;
}

/**
 * A button that typing cannot press. It takes a click, Ctrl+Enter, or Enter as the very next key
 * after Tab has reached it. It takes no click just after it has moved, since that one was aimed at
 * whatever was there before.
 */
export function SendButton({ shortcut, onSend, ...button }: Props) {
  const element = useRef<HTMLButtonElement>(null);
  const settled = useSettled(element);
  const pressedEarly = useRef(false);
  const [missed, setMissed] = useState(false);
  const tabbedTo = useRef(false);
  return (
    <button
      {...button}
      ref={element}
      type="button"
      title="Ctrl+Enter"
      aria-keyshortcuts="Control+Enter"
      data-key={shortcut}
      aria-disabled={settled ? undefined : true}
      data-missed={missed || undefined}
      onAnimationEnd={() => setMissed(false)}
      onPointerDown={() => {
        pressedEarly.current = !settled;
      }}
      onClick={({ detail, currentTarget }) => {
        // With no `detail` it is no pointer's, as from a screen reader.
        if (detail === 0 || (settled && !pressedEarly.current)) return onSend();
        currentTarget.blur();
        setMissed(true);
      }}
      onBlur={() => {
        tabbedTo.current = false;
      }}
      onKeyDown={(event) => {
        const entered = event.key === "Enter";
        if (isSendKey(event) || (entered && tabbedTo.current)) sendIfSeen(event, onSend);
        else if (entered) event.preventDefault();
        // The Ctrl+Enter at the end of a sentence must not find the focus here.
        else if (isWriting(event))
          event.currentTarget.closest<HTMLElement>("[data-stop]")?.focus({ preventScroll: true });
        tabbedTo.current = false;
      }}
      onKeyUp={(event) => {
        // Space presses a button as it comes up.
        if (event.key === " ") event.preventDefault();
        if (event.key === "Tab" && !event.altKey && !event.metaKey) tabbedTo.current = true;
      }}
    />
  );
}
