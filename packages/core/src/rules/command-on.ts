import type { RunState } from "../state.ts";
import { awfCommand } from "../values/shell-words.ts";

/**
 * An `awf` command for a refusal to suggest. The command works from any folder, or from any
 * checkout if the run is remote.
 */
export function commandOn({ start }: RunState, words: readonly string[]): string {
  const runRoot = start?.launch.remote ? undefined : start?.launch.runRoot;
  return awfCommand([...words, ...(runRoot === undefined ? [] : ["--run-root", runRoot])]);
}
