import { escapeControls } from "../format.ts";
import { SendButton } from "../parts/send-button.tsx";
import type { Card } from "../state/questions.ts";

/** The answer that leaves a form's field empty. The server refuses a blank answer. */
const EMPTY = "-";

interface Props {
  readonly card: Card;
  /** The answer that is being sent, or that closed the question. */
  readonly chosen?: string;
  readonly disabled: boolean;
  onAnswer(text: string): void;
}

export function Options({ card: { question }, chosen, disabled, onAnswer }: Props) {
  if (question.kind === "request") return null;
  const options = (question.options ?? []).map((text) => ({ text, label: escapeControls(text) }));
  if (question.optional) options.push({ text: EMPTY, label: "Leave empty" });
  if (options.length === 0) return null;
  return (
    <div class="options">
      {options.map(({ text, label }, index) => (
        <SendButton
          key={index}
          class={text === chosen ? "chosen" : ""}
          shortcut={String(index + 1)}
          disabled={disabled}
          onSend={() => onAnswer(text)}
        >
          {index < 9 && <span class="key with-keyboard" data-shown={index + 1} aria-hidden />}
          <span>{label}</span>
        </SendButton>
      ))}
      <span class="send-hint aside">
        <kbd>Ctrl</kbd> <kbd>Enter</kbd> sends it
      </span>
    </div>
  );
}
