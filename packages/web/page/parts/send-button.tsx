import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { isOnScreen, reveal } from "../on-screen.ts";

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
 * after Tab has reached it.
 */
export function SendButton({ shortcut, onSend, ...button }: Props) {
  const tabbedTo = useRef(false);
  return (
    <button
      {...button}
      type="button"
      title="Ctrl+Enter"
      aria-keyshortcuts="Control+Enter"
      data-key={shortcut}
      onClick={onSend}
      onBlur={() => {
        tabbedTo.current = false;
      }}
      onKeyDown={(event) => {
        const entered = event.key === "Enter";
        if (isSendKey(event) || (entered && tabbedTo.current)) sendIfSeen(event, onSend);
        else if (entered) event.preventDefault();
        tabbedTo.current = false;
      }}
      onKeyUp={(event) => {
        // Space presses a button as it comes up.
        if (event.key === " ") event.preventDefault();
        if (event.key === "Tab") tabbedTo.current = true;
      }}
    />
  );
}
