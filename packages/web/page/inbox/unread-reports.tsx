import { Markdown } from "../markdown/markdown.tsx";
import { Folded } from "../parts/folded.tsx";
import { Ago, RunName } from "../parts/labels.tsx";
import { runLink } from "../state/place.ts";
import { type AgentReport, markRead, unreadReports } from "../state/reports.ts";
import { Paged } from "./paged.tsx";

export function UnreadReports() {
  const unread = unreadReports.value;
  if (unread.length === 0) return null;
  return (
    <section class="reports" aria-label="Unread reports">
      <div class="heading">
        <h2>Unread reports</h2>
        <span class="aside">{unread.length}</span>
        <button type="button" class="quiet" onClick={() => markRead(unread)}>
          Mark all as read
        </button>
      </div>
      <Paged>
        {unread.map((report) => (
          <ReportCard key={report.cursor} report={report} />
        ))}
      </Paged>
    </section>
  );
}

function ReportCard({ report }: { report: AgentReport }) {
  const { id, from, to, ref, at, text } = report;
  return (
    <section
      class="card unread"
      aria-label={`Report ${id} from ${from} in ${ref}`}
      tabIndex={-1}
      data-stop
    >
      <header>
        <span>
          <b>{from}</b> tells <b>{to}</b>
        </span>
        <a href={runLink(ref)}>
          <RunName run={ref} />
        </a>
        <Ago time={Date.parse(at)} />
        <button type="button" class="plain end" data-clear onClick={() => markRead([report])}>
          Mark as read
        </button>
      </header>
      <Folded height={200}>
        <Markdown text={text} />
      </Folded>
    </section>
  );
}
