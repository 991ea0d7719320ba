import { type RecordHandle, withRecord } from "@awf/client/internal";
import { anyShell } from "@awf/client/internal/next-steps";
import { readReport } from "@awf/client/internal/report";
import { AwfError, type Duration, parseDuration } from "@awf/core";
import type { PlaceOptions } from "../place/flags.ts";
import { placeToList } from "../place/subfolder.ts";
import { thisShell } from "../place/this-shell.ts";
import { markdownReport } from "../report/markdown.ts";
import { outlineOf } from "../report/outline.ts";
import { terminalReport } from "../report/terminal.ts";
import { stdout } from "../terminal/output.ts";

interface ReportOptions extends PlaceOptions {
  readonly run?: string;
  readonly since?: string;
  readonly all?: boolean;
  readonly json?: boolean;
  readonly markdown?: boolean;
}

export async function report(options: ReportOptions): Promise<number> {
  const { run, since, all, json, markdown, cwd, runRoot } = options;
  if (json && markdown) throw new AwfError("usage", "Give --json or --markdown, not both.");
  if (run !== undefined && since !== undefined)
    throw new AwfError(
      "usage",
      "A run's report covers all of it. Give a run or --since, not both.",
    );
  if (since !== undefined) parseDuration(since, "--since");

  const place = run === undefined ? placeToList({ cwd, runRoot }) : { cwd, runRoot };
  // A document may be read anywhere, so its commands name their record in full.
  const shellFor = json || markdown ? anyShell : (record: RecordHandle) => thisShell(record, place);
  const found = await withRecord(place, (record) =>
    readReport(record, { run, since: since as Duration | undefined, all }, { shellFor }),
  );
  if (json) stdout.json([{ v: 1, ...found }]);
  else stdout.lines((markdown ? markdownReport : terminalReport)(outlineOf(found, run)));
  return 0;
}
