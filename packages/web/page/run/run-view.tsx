import { useMemo } from "preact/hooks";
import { counted } from "../format.ts";
import { QuestionCard } from "../inbox/question-card.tsx";
import { focusAndReveal } from "../on-screen.ts";
import { Empty, Problem, Text } from "../parts/labels.tsx";
import { OutOfReach } from "../parts/out-of-reach.tsx";
import { connection } from "../state/connection.ts";
import { cards } from "../state/questions.ts";
import { useLive } from "../state/use-live.ts";
import { Timeline } from "../timeline/timeline.tsx";
import { timelineDataOf } from "../timeline/timeline-data.ts";
import { AgentTable } from "./agent-table.tsx";
import { AssumptionList } from "./assumption-list.tsx";
import { CommandList } from "./command-list.tsx";
import { Composer } from "./composer/composer.tsx";
import { Conversation } from "./conversation.tsx";
import { withDeliveryProblems } from "./delivery-problems.ts";
import { ItemList } from "./item-list.tsx";
import { LandingList } from "./landing-list.tsx";
import { type Loaded, loadRun, type Missing } from "./load-run.ts";
import { LogList } from "./log-list.tsx";
import { PartPanel } from "./panel/part-panel.tsx";
import { RunHeading, RunTitle } from "./run-heading.tsx";
import { TroubleCard } from "./trouble-card.tsx";
import { Result, Workflow } from "./values.tsx";

export function RunView({ run: asked }: { run: string }) {
  const { value, error } = useLive<Loaded | Missing>(asked, (last) => loadRun(asked, last));
  if (value && "run" in value) return <RunPage {...value} error={error} />;
  if (connection.value.state === "lost") return <UnreachableRun run={asked} />;
  const why = value?.missing ?? error;
  if (why === undefined) return null;
  return (
    <>
      <div class="heading">
        <RunTitle run={asked} />
      </div>
      <Empty
        icon="search"
        title={value ? "This run is not in the record" : "This run cannot be shown"}
      >
        {value && <p>It may have been pruned.</p>}
        <Text>{why}</Text>
        <a href="#/runs">See all runs</a>
      </Empty>
    </>
  );
}

/**
 * While the server is unreachable, this shows only the forms, since the rest may be out of date.
 */
function RunPage({ run, entries, error }: Loaded & { error?: string }) {
  const timeline = useMemo(
    () => withDeliveryProblems(timelineDataOf(entries, run.attempts), run),
    [run, entries],
  );
  const recorded = { start: entries[0]?.at ?? 0, end: entries.at(-1)?.at ?? 0 };
  const isKnown = connection.value.state !== "lost";
  return (
    <>
      {isKnown ? (
        <>
          <RunHeading run={run} recorded={recorded} />
          <Problem>{error && `This page is out of date. ${error}`}</Problem>
          <JumpToQuestions run={run} />
          <TroubleCard run={run} />
          <ItemList run={run} />
          {timeline.lanes.length + timeline.stages.length > 0 && (
            <Timeline timeline={timeline} run={run} recorded={recorded} />
          )}
          <PartPanel run={run} />
        </>
      ) : (
        <UnreachableRun run={run.ref} rehearsal={run.rehearsal} />
      )}
      <div class="columns halves">
        <div>
          {cards.value
            .filter(({ question }) => question.ref === run.ref)
            .map((card) => (
              <QuestionCard key={card.key} card={card} />
            ))}
          {isKnown && (
            <>
              <Result value={run.value} />
              <AssumptionList run={run} />
              <AgentTable run={run} lanes={timeline.lanes} />
              <LandingList run={run} />
              <CommandList commands={run.commands} />
            </>
          )}
        </div>
        <div>
          <section class="panel" aria-label="Messages">
            <h2>Messages</h2>
            {isKnown && <Conversation timeline={timeline} />}
            <Composer run={run.ref} entries={entries} />
          </section>
          {isKnown && <LogList logs={run.logs} />}
          {isKnown && <Workflow run={run} />}
        </div>
      </div>
    </>
  );
}

/** A button that jumps to the first open question, which may be far down the page. */
function JumpToQuestions({ run: { questions, requests } }: Pick<Loaded, "run">) {
  const count = questions.length + requests.length;
  if (count === 0) return null;
  const goToFirst = () => {
    const card = document.querySelector<HTMLElement>(".card.open");
    if (card) focusAndReveal(card);
  };
  return (
    <button type="button" class="waiting" onClick={goToFirst}>
      {counted(count, "question")} for you
    </button>
  );
}

function UnreachableRun({ run, rehearsal }: { run: string; rehearsal?: true }) {
  return (
    <div class="unknown-run">
      <div class="heading">
        <RunTitle run={run} />
        {rehearsal && <span class="tag">rehearsal</span>}
      </div>
      <OutOfReach what="this run" />
    </div>
  );
}
