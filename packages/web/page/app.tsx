import { useEffect } from "preact/hooks";
import { InboxView } from "./inbox/inbox-view.tsx";
import { KeyList } from "./parts/key-list.tsx";
import { Notices } from "./parts/notices.tsx";
import { SignIn } from "./parts/sign-in.tsx";
import { TopBar } from "./parts/top-bar.tsx";
import { ReportView } from "./report/report-view.tsx";
import { RunView } from "./run/run-view.tsx";
import { RunsView } from "./runs/runs-view.tsx";
import { connection } from "./state/connection.ts";
import { place } from "./state/place.ts";
import { openCount } from "./state/questions.ts";

const TITLES = { inbox: "Inbox", report: "Report", runs: "Runs" };

export function App() {
  const here = place.value;
  const link = connection.value;
  const name = here.view === "run" ? here.ref : TITLES[here.view];
  const title = `${openCount.value > 0 ? `(${openCount.value}) ` : ""}${name} · awf`;
  useEffect(() => {
    document.title = title;
  }, [title]);

  if (link.state === "signed-out") return <SignIn />;
  return (
    <>
      <header class="top">
        <TopBar />
        {link.state === "lost" && <Disconnected reason={link.reason} />}
      </header>
      <main>
        {here.view === "inbox" && <InboxView />}
        {here.view === "report" && <ReportView since={here.since} />}
        {here.view === "runs" && <RunsView search={here.search} filter={here.filter} />}
        {here.view === "run" && <RunView key={here.ref} run={here.ref} />}
      </main>
      <Notices />
      <KeyList />
    </>
  );
}

function Disconnected({ reason }: { reason?: string }) {
  return (
    <p class="disconnected" role="alert">
      <strong>Disconnected.</strong>{" "}
      {reason ?? (
        <>
          Start <code>awf serve</code> again if it has stopped.
        </>
      )}{" "}
      This page keeps trying, and keeps what you have typed.
    </p>
  );
}
