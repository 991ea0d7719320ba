import { inert } from "../format.ts";
import { strayText } from "../keys.ts";
import { dismiss, warnings } from "../state/warnings.ts";
import { Text } from "./labels.tsx";

/** At the foot of the window, where a new one moves nothing that the user may be aiming at. */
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
            <p class="text aside">{inert(stray)}</p>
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
