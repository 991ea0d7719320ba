import type { Report } from "@awf/client";
import { NOTHING_NEEDS_YOU, OLDER_RUNS_LEFT_OUT } from "@awf/client/internal/report-sections";
import { timeText } from "../format.ts";
import { Icon } from "../parts/icon.tsx";
import { Problem } from "../parts/labels.tsx";
import { OutOfReach } from "../parts/out-of-reach.tsx";
import { Segments } from "../parts/segments.tsx";
import { replacePlace } from "../state/place.ts";
import { useListing } from "../state/use-listing.ts";
import { useMore } from "../state/visit.ts";
import { ReportRow } from "./report-row.tsx";
import { type Section, sectionsOf } from "./sections.ts";

const PERIODS = [
  { key: "12h", name: "12 hours" },
  { key: undefined, name: "24 hours" },
  { key: "3d", name: "3 days" },
  { key: "7d", name: "7 days" },
];

export function ReportView({ since }: { since?: string }) {
  const [more, askForMore] = useMore();
  const query = { since, all: more > 0 ? 1 : undefined };
  const { body: report, error, lost } = useListing<Report>("report", query);
  return (
    <div class="report-view">
      <div class="heading wraps">
        <h1>Report</h1>
        <span class="aside">
          {report?.since !== undefined && `since ${timeText(report.since)}`}
        </span>
        <Segments
          label="Period"
          choices={PERIODS}
          chosen={since}
          onChoose={(since) => replacePlace({ view: "report", since })}
        />
      </div>
      <Problem>{error}</Problem>
      {lost && <OutOfReach what="the report" />}
      {report?.needsYou.length === 0 && (
        <h2 class="panel all-clear">
          <Icon name="check" /> {NOTHING_NEEDS_YOU}
        </h2>
      )}
      {report &&
        sectionsOf(report).map((section) => <ReportSection key={section.title} {...section} />)}
      {report?.more && (
        <p class="aside">
          {OLDER_RUNS_LEFT_OUT}{" "}
          <button type="button" class="plain" onClick={askForMore}>
            Include them
          </button>
        </p>
      )}
    </div>
  );
}

function ReportSection({ title, summary, rows }: Section) {
  return (
    <section class="panel" aria-label={title}>
      <h2>
        {title} <span class="aside">{summary}</span>
      </h2>
      {rows.length > 0 && (
        <ul>
          {rows.map((row) => (
            <ReportRow key={row.key} row={row} />
          ))}
        </ul>
      )}
    </section>
  );
}
