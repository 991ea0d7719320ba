import { type LatestFilter, type RunSummary, type Store, summaryOf } from "@awf/core";
import { byActivity, ignoreCodes, needsYou } from "@awf/core/internal";
import { loadRun } from "../record/load-run.ts";

/** Latest activity first. A store with no `latestRuns` of its own has all its runs read. */
export async function latestRuns(store: Store, filter: LatestFilter): Promise<RunSummary[]> {
  const { workflow, only, since = -Infinity, limit = Infinity } = filter;
  const firstMatches = async (candidates: readonly RunSummary[]) => {
    const found: RunSummary[] = [];
    for (const candidate of candidates) {
      if (found.length >= limit) break;
      if (only === "needs-you" && !needsYou(candidate)) continue;
      const summary = await completeSummary(store, candidate);
      if (only !== "failed" || summary.failed) found.push(summary);
    }
    return found;
  };
  if (!store.latestRuns) {
    const recent = (await store.runs({ workflow })).filter(({ updatedAt }) => updatedAt >= since);
    return firstMatches(recent.reverse().sort(byActivity));
  }
  const candidates = await store.latestRuns(filter);
  const found = await firstMatches(candidates);
  if (found.length === candidates.length || candidates.length < limit) return found;
  // Runs of an older awf, which had not failed after all, took up some of the limit.
  return firstMatches(await store.latestRuns({ ...filter, limit: undefined }));
}

/** With the fields that an older awf did not write, which takes reading the run. */
export async function completeSummary(store: Store, summary: RunSummary): Promise<RunSummary> {
  if (summary.usage) return summary;
  // A newer awf's run must not keep the others from being listed.
  const run = await loadRun(store, summary.ref).catch(ignoreCodes("unsupported-version"));
  return run && run.state.position > 0 ? summaryOf(run.state) : summary;
}
