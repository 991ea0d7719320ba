import { escapeControls } from "../../format.ts";
import { isSendKey, SendButton, sendIfSeen } from "../../parts/send-button.tsx";
import { type Field, type Typed, typedIn } from "./event-fields.ts";

interface Props {
  readonly fields: readonly Field[];
  readonly typed: Typed;
  readonly busy: boolean;
  onType(typed: Typed): void;
  onSend(): void;
}

export function EventForm({ fields, typed, busy, onType, onSend }: Props) {
  return (
    <div class="event-form">
      {fields.map((field, index) => (
        <Input
          key={field.name}
          field={field}
          value={typedIn(typed, field)}
          shortcut={index === 0 ? "m" : undefined}
          busy={busy}
          onValue={(value) => onType({ ...typed, [field.name ?? ""]: value })}
          onSend={onSend}
        />
      ))}
      <SendButton class="primary" disabled={busy} onSend={onSend}>
        {busy ? "Sending…" : "Send"}
      </SendButton>
    </div>
  );
}

interface InputProps extends Pick<Props, "busy" | "onSend"> {
  readonly field: Field;
  readonly value: string;
  readonly shortcut?: string;
  onValue(value: string): void;
}

function Input({ field, value, shortcut, busy, onValue, onSend }: InputProps) {
  const { name = "data", kind, required, nullable, choices, description } = field;
  const hints = [kind === "json" && "JSON", (!required || nullable) && "optional", description];
  const control = {
    value,
    "data-key": shortcut,
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) =>
      onValue(currentTarget.value),
    onKeyDown: (event: KeyboardEvent) => {
      if (isSendKey(event) && !busy) sendIfSeen(event, onSend);
    },
  };
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: each branch below is a control.
    <label>
      <span>
        <b>{escapeControls(name)}</b> {escapeControls(hints.filter(Boolean).join(" · "))}
      </span>
      {kind === "choice" ? (
        <select {...control} disabled={busy}>
          <option value="" />
          {choices.map((json) => (
            <option key={json} value={json}>
              {escapeControls(json.startsWith('"') ? JSON.parse(json) : json)}
            </option>
          ))}
        </select>
      ) : kind === "number" ? (
        <input {...control} readOnly={busy} />
      ) : (
        <textarea {...control} rows={1} dir="auto" readOnly={busy} />
      )}
    </label>
  );
}
