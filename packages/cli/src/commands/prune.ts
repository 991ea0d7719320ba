import { type Pruned, prune as pruneRuns } from "@awf/client/coordinator";
import { parseDuration } from "@awf/core";
import type { PlaceOptions } from "../place/flags.ts";
import { stderr, stdout } from "../terminal/output.ts";

interface PruneOptions extends PlaceOptions {
  readonly olderThan?: string;
  readonly dryRun?: boolean;
  readonly json?: boolean;
}

export async function prune({
  olderThan = "30d",
  json,
  ...options
}: PruneOptions): Promise<number> {
  const before = Date.now() - parseDuration(olderThan, "--older-than");
  const all: Pruned[] = [];
  for await (const pruned of pruneRuns({ ...options, before })) {
    all.push(pruned);
    if (json) stdout.json([{ v: 1, ...pruned }]);
    else stdout.lines([lineOf(pruned)]);
  }
  if (all.length === 0 && !json)
    stderr.lines([`No run is older than ${olderThan}. --older-than sets the age.`]);
  return all.some(({ outcome, why }) => outcome === "removed" && why !== undefined) ? 1 : 0;
}

function lineOf({ ref, status, outcome, why }: Pruned): string {
  if (outcome === "kept") return `· kept ${ref}: ${why}`;
  if (outcome === "would-remove") return `· would remove ${ref} (${status})`;
  return why === undefined ? `✓ removed ${ref} (${status})` : `! removed ${ref}, but ${why}`;
}
