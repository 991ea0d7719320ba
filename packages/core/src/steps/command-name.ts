import type { ShellCommand } from "../workspace/commands.ts";
import { commandText } from "../workspace/commands.ts";
import { mentionsOf } from "./moved-paths.ts";

/** Stands for the run's folder. A shell needs no quotes around it. */
const HERE = "@cwd";
const LONGEST_NAME = 120;

/**
 * The name of a `wf.exec` step: its command, plus its folder unless that is the run's folder. A
 * recorded result is therefore only replayed for the same command. Names are stored, so their form
 * never changes.
 *
 * `runFolders` lists the folders that the run has had, oldest first. The name mentions none of
 * them, so it stays the same when the project moves.
 */
export function commandName(
  { command, cwd }: { readonly command: ShellCommand; readonly cwd: string },
  runFolders: Iterable<string>,
  hashOf: (text: string) => string,
): string {
  const mentions = [...runFolders].map(mentionsOf);
  const placeless = (text: string): string =>
    mentions.reduce((left, folder) => left.replace(folder, HERE), text);
  const text = commandText(
    typeof command === "string" ? placeless(command) : command.map(placeless),
  );
  const folder = placeless(cwd).replace(new RegExp(`^${HERE}(/|$)`), "");
  const whole = folder === "" || folder === "." ? text : `${text} (in ${folder})`;
  // Half of a surrogate pair cannot go in an id.
  const shown = whole.slice(0, LONGEST_NAME).replace(/\p{Surrogate}/gu, "");
  return shown === whole ? whole : `${shown}… ${hashOf(whole).slice(0, 12)}`;
}
