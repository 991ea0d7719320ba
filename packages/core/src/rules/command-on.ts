import { awfCommand } from "../shell-words.ts";
import type { RunState } from "../state.ts";

/** A command for a rule's message. It works in any folder, or for a remote run in any checkout. */
export function commandOn({ start }: RunState, words: readonly string[]): string {
  const runRoot = start?.launch.remote ? undefined : start?.launch.runRoot;
  return awfCommand([...words, ...(runRoot === undefined ? [] : ["--run-root", runRoot])]);
}
