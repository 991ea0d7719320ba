import type { Entry, RunDescription } from "@awf/client";
import { useMemo } from "preact/hooks";
import { QuestionCard } from "../inbox/question-card.tsx";
import { HoldCard } from "../parts/hold-card.tsx";
import { Empty, Text } from "../parts/labels.tsx";
import { get } from "../state/api.ts";
import { cards } from "../state/questions.ts";
import { useLive } from "../state/use-live.ts";
import { storyOf } from "../timeline/story.ts";
import { Timeline } from "../timeline/timeline.tsx";
import { AgentTable } from "./agent-table.tsx";
import { CommandList } from "./command-list.tsx";
import { Composer } from "./composer.tsx";
import { Conversation } from "./conversation.tsx";
import { LandingList } from "./landing-list.tsx";
import { RunHeading } from "./run-heading.tsx";

interface Loaded {
  readonly run: RunDescription;
  readonly entries: readonly Entry[];
}

/** Asks only for the entries that it lacks. */
async function load(run: string, last?: Loaded): Promise<Loaded> {
  const had = last?.entries ?? [];
  const { entries } = await get<{ entries: Entry[] }>("logs", { run, after: had.length });
  if (last && entries.length === 0) return last;
  return { run: await get("run", { run }), entries: [...had, ...entries] };
}

export function RunView({ run: asked }: { run: string }) {
  const { value, error } = useLive<Loaded>(asked, (last) => load(asked, last));
  const story = useMemo(() => storyOf(value?.entries ?? [], value?.run.attempts ?? []), [value]);
  if (!value) {
    return error === undefined ? null : (
      <Empty icon="search" title="This run cannot be shown">
        <Text>{error}</Text>
        <a href="#/runs">See all runs</a>
      </Empty>
    );
  }
  const { run, entries } = value;
  const recorded = { start: entries[0]?.at ?? 0, end: entries.at(-1)?.at ?? 0 };
  return (
    <>
      <RunHeading run={run} recorded={recorded} />
      {run.held && <HoldCard run={run.ref} held={run.held} />}
      {story.lanes.length + story.stages.length > 0 && (
        <Timeline story={story} run={run} recorded={recorded} />
      )}
      <div class="columns halves">
        <div>
          {cards.value
            .filter(({ question }) => question.ref === run.ref)
            .map((card) => (
              <QuestionCard key={card.key} card={card} />
            ))}
          {run.value !== undefined && (
            <section class="panel result" aria-label="Result">
              <h2>Result</h2>
              <Text>
                {typeof run.value === "string" ? run.value : JSON.stringify(run.value, null, 2)}
              </Text>
            </section>
          )}
          <AgentTable run={run} lanes={story.lanes} />
          <LandingList run={run} />
          <CommandList commands={run.commands} />
        </div>
        <section class="panel" aria-label="Messages">
          <h2>Messages</h2>
          <Conversation story={story} />
          <Composer run={run} entries={entries} />
        </section>
      </div>
    </>
  );
}
