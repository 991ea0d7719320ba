// awf 0.0.0 passes a wake in command-line arguments, and ignores standard input. Today's awf may
// wake a run with 0.0.0, and 0.0.0 may wake one with today's awf. So these arguments must never
// change.
import type { WakeHandover } from "./handover.ts";

/** `--wake <run root> <ref> <latest attempt> [<worker> <token>]` */
export function wakeArguments({ runRoot, ref, after, worker }: WakeHandover): string[] {
  return ["--wake", runRoot, ref, String(after), ...(worker ? [worker.name, worker.token] : [])];
}

export function fromWakeArguments(words: readonly string[]): WakeHandover | undefined {
  const [flag, runRoot, ref, latest, name, token] = words;
  const after = Number(latest);
  if (flag !== "--wake" || !runRoot || !ref || !Number.isInteger(after)) return undefined;
  const worker = name === undefined || token === undefined ? undefined : { name, token };
  return { task: "wake", runRoot, ref, after, worker };
}
