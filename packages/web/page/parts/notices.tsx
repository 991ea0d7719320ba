import { escapeControls } from "../format.ts";
import { strayText } from "../keys.ts";
import { dismiss, warnings } from "../state/warnings.ts";
import { Text } from "./labels.tsx";

/** Notices float at the bottom of the window, so a new one moves nothing under the pointer. */
export function Notices() {
  const stray = strayText.value;
  if (stray === "" && warnings.value.length === 0) return null;
  return (
    <aside class="notices" aria-label="Notices">
      {stray !== "" && (
        <div class="notice">
          <div>
            <p role="alert">
              <b>You are typing outside a text box.</b> The shortcuts are off until you press{" "}
              <kbd>Esc</kbd>.
            </p>
            <p class="text aside">{escapeControls(stray)}</p>
          </div>
        </div>
      )}
      {warnings.value.map((text) => (
        <div key={text} class="notice" role="alert">
          <Text>{text}</Text>
          <button type="button" class="quiet" onClick={() => dismiss(text)}>
            Dismiss
          </button>
        </div>
      ))}
    </aside>
  );
}
