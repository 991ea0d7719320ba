// awf 0.0.0 hands a wake over in its arguments, and ignores standard input. A run that it parked is
// woken with it, and its wakers may start a later awf. So both ends keep these words for good.
import type { WakeHandover } from "./handover.ts";

/** `--wake <run root> <ref> <latest attempt> [<worker> <token>]` */
export function releasedWords({ runRoot, ref, after, worker }: WakeHandover): string[] {
  return ["--wake", runRoot, ref, String(after), ...(worker ? [worker.name, worker.token] : [])];
}

export function fromReleasedWords(words: readonly string[]): WakeHandover | undefined {
  const [flag, runRoot, ref, latest, name, token] = words;
  const after = Number(latest);
  if (flag !== "--wake" || !runRoot || !ref || !Number.isInteger(after)) return undefined;
  const worker = name === undefined || token === undefined ? undefined : { name, token };
  return { task: "wake", runRoot, ref, after, worker };
}
