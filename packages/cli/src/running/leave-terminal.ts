import { closeSync, openSync, writeSync } from "node:fs";
import { devNull } from "node:os";
import { stripVTControlCharacters } from "node:util";
import { stderr, stdout } from "../terminal/output.ts";
import { dismissFront } from "./front-process.ts";

/** Gives the shell its prompt back. From then on, all that this process prints goes to `logFile`. */
export async function leaveTerminal(logFile: string): Promise<void> {
  await Promise.all([stdout.drained(), stderr.drained()]);
  const log = openSync(logFile, "a", 0o600);
  for (const output of [stdout, stderr])
    output.divert((text) => void writeSync(log, stripVTControlCharacters(text)));
  process.stdin.destroy();
  // Redirect the descriptors: `open` takes the lowest free number, which is the one just closed.
  // Otherwise a step's child would write to the terminal, and Node would reset the terminal's modes
  // under the shell at exit.
  for (const descriptor of [0, 1, 2]) {
    closeSync(descriptor);
    if (descriptor === 0) openSync(devNull, "r");
    else openSync(logFile, "a");
  }
  dismissFront();
}
