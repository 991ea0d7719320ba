import { useLayoutEffect, useRef } from "preact/hooks";
import { isSendKey, SendButton, sendIfSeen } from "./send-button.tsx";

interface Props {
  readonly label: string;
  readonly placeholder: string;
  readonly action: string;
  /** The shortcut key that focuses this control. */
  readonly shortcut: string;
  readonly text: string;
  /** The text is being sent. */
  readonly busy: boolean;
  /** The text can no longer be sent, as when its question has closed. */
  readonly closed?: boolean;
  onText(text: string): void;
  onSend(): void;
}

/** A text box that grows with its text. */
export function TextForm(props: Props) {
  const { text, busy } = props;
  const box = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    if (!box.current) return;
    box.current.style.height = "";
    if (text !== "") box.current.style.height = `${box.current.scrollHeight + 2}px`;
  }, [text]);
  const ready = !busy && !props.closed && text.trim() !== "";
  const send = () => {
    if (ready) props.onSend();
  };
  return (
    <div class="text-form">
      <textarea
        ref={box}
        rows={1}
        dir="auto"
        aria-label={props.label}
        placeholder={props.placeholder}
        data-key={props.shortcut}
        readOnly={busy}
        value={text}
        onInput={({ currentTarget }) => props.onText(currentTarget.value)}
        onKeyDown={(event) => {
          if (isSendKey(event)) sendIfSeen(event, send);
        }}
      />
      <SendButton class="primary" disabled={!ready} onSend={send}>
        {busy ? "Sending…" : props.action}
      </SendButton>
    </div>
  );
}
