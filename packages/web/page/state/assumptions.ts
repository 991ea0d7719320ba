import type { AssumptionDescription } from "@awf/client";
import { get } from "./api.ts";
import { revision } from "./connection.ts";

type Assumptions = readonly AssumptionDescription[];

/** By run and revision, so that the cards of one run share a request. */
const loading = new Map<string, Promise<Assumptions>>();

export function assumptionsOf(run: string): Promise<Assumptions> {
  const key = `${run} ${revision.peek()}`;
  const loaded =
    loading.get(key) ??
    get<{ assumptions: Assumptions }>("assumptions", { run })
      .then(({ assumptions }) => assumptions)
      .finally(() => loading.delete(key));
  loading.set(key, loaded);
  return loaded;
}
