import { withMethods } from "@awf/client/internal";
import { apply, type Change, type RunState, type Store } from "@awf/core";
import { OUTPUT, outputText, replaceResult } from "./run-folder.ts";
import { itemsIn } from "./run-items.ts";
import { runOutput } from "./run-output.ts";

/**
 * Wraps `store` so that it saves `output.json` just before it records an attempt's end. Whoever
 * learns of the ending then finds the file ready. `current` returns the run's state once the
 * attempt has begun.
 */
export function savingOutput(
  store: Store,
  folder: string,
  current: () => RunState | undefined,
): Store {
  async function append(change: Change): ReturnType<Store["append"]> {
    const before = current();
    const end = change.entries.find((entry) => entry.type === "attempt-ended");
    if (!before || end?.attempt !== before.attempt || end.restarted) return store.append(change);

    const { attempt, ending } = end;
    const state = change.entries.reduce(apply, before);
    const { ref, usage, start } = state;
    const earlier = ending.outcome === "parked" ? undefined : await store.read(ref, 0);
    const items = earlier
      ? itemsIn([...earlier.slice(0, change.position), ...change.entries], state)
      : [];
    const text = outputText(runOutput({ ref, attempt, ending, usage, items }, start?.launch ?? {}));
    const undo = replaceResult(folder, attempt, OUTPUT, text);
    const result = await store.append(change).catch((error) => {
      undo();
      throw error;
    });
    if (result.kind !== "appended") undo();
    return result;
  }

  return withMethods(store, { append });
}
