import type { RunListing } from "@awf/client";
import { Icon } from "../parts/icon.tsx";
import { Empty, Problem } from "../parts/labels.tsx";
import { OutOfReach } from "../parts/out-of-reach.tsx";
import { Segments } from "../parts/segments.tsx";
import { replacePlace } from "../state/place.ts";
import { useListing } from "../state/use-listing.ts";
import { useMore } from "../state/visit.ts";
import { FILTERS, filterOf } from "./filters.ts";
import { RunRow, RunTitles } from "./run-row.tsx";

const PAGE = 100;

/** The search and the filter, as the URL holds them. */
interface RunsQuery {
  readonly search?: string;
  readonly filter?: string;
}

export function RunsView({ search, filter }: RunsQuery) {
  const [more, askForMore] = useMore();
  const limit = PAGE * (more + 1);
  const { key, query } = filterOf(filter);
  const { body, error, lost } = useListing<{ runs: RunListing[] }>("runs", {
    ...query,
    search,
    order: "activity",
    // Fetch one extra run, to learn whether there are more.
    limit: limit + 1,
  });
  const runs = body?.runs;
  const changeQuery = (change: RunsQuery) =>
    replacePlace({ view: "runs", search, filter, ...change });
  return (
    <section aria-label="Runs">
      <div class="heading wraps">
        <h1>Runs</h1>
        <label class="search end">
          <Icon name="search" />
          <input
            type="search"
            aria-label="Search the runs"
            placeholder="Workflow or id"
            data-key="/"
            value={search ?? ""}
            onInput={({ currentTarget }) => changeQuery({ search: currentTarget.value })}
          />
        </label>
        <Segments
          label="Filter"
          choices={FILTERS}
          chosen={key}
          onChoose={(filter) => changeQuery({ filter })}
        />
      </div>
      <Problem>{error}</Problem>
      {lost && <OutOfReach what="the runs" />}
      {runs?.[0] && (
        <div class="panel">
          <RunTitles />
          {runs.slice(0, limit).map((run) => (
            <RunRow key={run.ref} run={run} />
          ))}
        </div>
      )}
      {runs && runs.length > limit && (
        <button type="button" class="more" onClick={askForMore}>
          Show older runs
        </button>
      )}
      {runs?.length === 0 && <NoRuns search={search} filter={key} />}
    </section>
  );
}

function NoRuns({ search, filter }: RunsQuery) {
  if (search) {
    return (
      <Empty icon="search" title="No run matches">
        <p>Shorten the search{filter && ", or choose All"}.</p>
      </Empty>
    );
  }
  return (
    <Empty icon="tray" title={filterOf(filter).none}>
      {filter ? (
        <p>Choose All to see the others.</p>
      ) : (
        <>
          <p>Start one in this project's folder, and it shows here at once.</p>
          <pre>{"awf init\nawf run hello.ts --rehearse hello.rehearsal.ts"}</pre>
        </>
      )}
    </Empty>
  );
}
