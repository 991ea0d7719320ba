import { withRecord } from "@awf/client/internal";
import {
  type Diff,
  describeDiff,
  filesOf,
  readDiffs,
  sizeOf,
  streamPatch,
} from "@awf/client/internal/diffs";
import { parseCount } from "../command-line/count.ts";
import type { PlaceOptions } from "../place/flags.ts";
import { diffHeading, patchLines, statLines } from "../terminal/diff-lines.ts";
import { stderr, stdout } from "../terminal/output.ts";

interface DiffOptions extends PlaceOptions {
  readonly run: string;
  readonly name?: string;
  readonly stat?: boolean;
  readonly turn?: string;
  readonly assumption?: string;
  readonly json?: boolean;
}

export async function diff(options: DiffOptions): Promise<number> {
  const { run, name: of, assumption, stat = false, json } = options;
  const turn = options.turn === undefined ? undefined : parseCount("--turn", options.turn);
  const { ref, diffs } = await withRecord(options, (record) =>
    readDiffs(record, { run, of, turn, assumption }),
  );
  const leaving = new AbortController();
  void stdout.closed.then(() => leaving.abort());

  for (const each of diffs) {
    if (leaving.signal.aborted) break;
    const { worktree, agent, lacksWork } = each;
    if (json) {
      stdout.json([{ v: 1, ...(await describeDiff(each, { ref, turn, stat })) }]);
      continue;
    }
    if (diffs.length > 1) stdout.lines([diffHeading(each)]);
    const changed = await (stat ? printStat(each) : printPatch(each, leaving.signal));
    const subject = agent === undefined ? worktree : `turn ${turn} (${agent})`;
    const since = assumption === undefined ? "" : ` that rest on assumption ${assumption}`;
    if (!changed) stderr.lines([`· ${subject} has no changes${since}`]);
    if (lacksWork)
      stderr.lines([
        `! Work in ${worktree} has not finished, so its latest changes are not shown.`,
      ]);
  }
  return 0;
}

async function printStat(diff: Diff): Promise<boolean> {
  const files = await filesOf(diff);
  if (files.length > 0) stdout.lines(statLines(files, sizeOf(files)));
  return files.length > 0;
}

/**
 * A pipe gets git's exact bytes, which `git apply` needs. A terminal gets control characters
 * escaped.
 */
async function printPatch(diff: Diff, readerLeft: AbortSignal): Promise<boolean> {
  const { isTTY } = process.stdout;
  const bytes = streamPatch(diff, { binary: !isTTY });
  let changed = false;
  for await (const piece of isTTY ? patchLines(bytes, process.stdout.hasColors()) : bytes) {
    changed = true;
    stdout.raw(piece);
    await stdout.drained();
    if (readerLeft.aborted) break;
  }
  return changed;
}
