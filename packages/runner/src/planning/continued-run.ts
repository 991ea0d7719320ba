import { runs } from "@awf/client";
import { type Located, locate } from "@awf/client/coordinator";
import { AwfError, runRef } from "@awf/core";
import { ignoreCodes } from "@awf/core/internal";
import { isSamePath } from "@awf/files/internal";

const LISTED = 10;

export interface RunQuery {
  readonly workflow: string;
  readonly file: string;
  readonly id: string | undefined;
  /** The record of the folder that the command names, or is typed in. */
  readonly runRoot: string;
  /** Whether to look in other projects as well. */
  readonly anywhere: boolean;
}

/** The run that `--continue` means. Throws an error that lists the runs there are. */
export async function continuedRun(query: RunQuery): Promise<Located> {
  const { workflow, id, runRoot, anywhere } = query;
  if (id === undefined)
    throw await errorListingRuns(query, "usage", "--continue needs the run's --id.");
  const run = runRef(workflow, id);
  const here = await locate({ run, runRoot }).catch(ignoreCodes("no-run"));
  if (here) return here;
  const elsewhere = anywhere ? await locate({ run }).catch(ignoreCodes("no-run")) : undefined;
  // A run in another project counts only if it was started from this very file.
  const file = elsewhere?.state.start?.launch.file;
  if (elsewhere && file !== undefined && isSamePath(file, query.file)) return elsewhere;
  throw await errorListingRuns(query, "no-run", `There is no run ${run} to continue.`);
}

async function errorListingRuns({ workflow, runRoot }: RunQuery, code: string, problem: string) {
  const known = await runs({ runRoot, workflow, limit: LISTED });
  const lines = known.map(({ ref, status }) => `\n  --id ${ref.split("/")[1]}  (${status})`);
  return new AwfError(
    code,
    known.length === 0
      ? `${problem} ${workflow} has no runs in ${runRoot}: start one without --continue, or name its folder with --cwd.`
      : `${problem} The latest runs of ${workflow}:${lines.join("")}`,
  );
}
