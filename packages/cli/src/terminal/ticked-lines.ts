import type { Ticked } from "@awf/client";
import { heldLines, queuedLine } from "./held-lines.ts";
import { headline } from "./quoting.ts";

export function tickedLines({ runRoot, ref, outcome, why, code, held, queued }: Ticked): string[] {
  const cause = code === undefined ? why : `${code}: ${why}`;
  if (ref === undefined) return headline(`✗ ${runRoot} could not be read: ${cause}`);
  if (outcome === "failed" && !held)
    return headline(`✗ ${ref} could not be woken (${runRoot}): ${cause}`);
  if (queued) return [queuedLine(ref)];
  return [
    ...(outcome === "woken" ? [`✓ ${ref} woken (${runRoot})`] : []),
    ...(held ? heldLines(ref, held) : []),
  ];
}
