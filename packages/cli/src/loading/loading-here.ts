import { awfHome } from "@awf/client/coordinator";
import type { LoadOptions } from "@awf/runner/internal";
import { stderr } from "../terminal/output.ts";
import { headline } from "../terminal/quoting.ts";

export function warn(message: string, frames: readonly string[] = []): void {
  stderr.lines([...headline(`! ${message}`), ...frames]);
}

/** A command may load one file several times. */
const warned = new Set<string>();

function warnOnce(message: string, frames?: readonly string[]): void {
  if (!warned.has(message)) warn(message, frames);
  warned.add(message);
}

/** How a command loads the user's files: relative to this folder, and warning on standard error. */
export function loadingHere(): LoadOptions {
  return { base: process.cwd(), home: awfHome(), warn: warnOnce };
}
