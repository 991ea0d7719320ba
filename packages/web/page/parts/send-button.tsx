import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { isOnScreen, reveal } from "../on-screen.ts";
import { useIsStill } from "./use-is-still.ts";

export function isSendKey({ key, ctrlKey, metaKey, isComposing }: KeyboardEvent): boolean {
  return key === "Enter" && (ctrlKey || metaKey) && !isComposing;
}

/** Sends if the focused element is on screen. Otherwise scrolls to it, and a second press sends. */
export function sendIfSeen(event: KeyboardEvent, send: () => void): void {
  event.preventDefault();
  const { target } = event;
  if (event.repeat || !(target instanceof Element)) return;
  if (isOnScreen(target)) send();
  else reveal(target);
}

/** Whether the key would edit text. Space is left out, because it normally presses a button. */
function isWriting({ key }: KeyboardEvent): boolean {
  return /^(\S|Backspace|Dead|Process)$/u.test(key);
}

interface Props {
  readonly class: string;
  /** The shortcut key that focuses this control. */
  readonly shortcut?: string;
  readonly disabled: boolean;
  readonly children: ComponentChildren;
  onSend(): void;
}

/**
 * A button that stray typing cannot press. It takes a click, Ctrl+Enter, or Enter straight after
 * Tab has reached it. It ignores a click just after it has moved, because the user was aiming at
 * whatever was there before.
 */
export function SendButton({ shortcut, onSend, ...button }: Props) {
  const element = useRef<HTMLButtonElement>(null);
  const settled = useIsStill(element);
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
        // A `detail` of 0 means that no pointer clicked, as with a screen reader.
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
        // The user is typing a sentence. Move the focus away, or its final Ctrl+Enter would send
        // this.
        else if (isWriting(event))
          event.currentTarget.closest<HTMLElement>("[data-stop]")?.focus({ preventScroll: true });
        tabbedTo.current = false;
      }}
      onKeyUp={(event) => {
        // A browser presses a button when Space is released.
        if (event.key === " ") event.preventDefault();
        if (event.key === "Tab" && !event.altKey && !event.metaKey) tabbedTo.current = true;
      }}
    />
  );
}
