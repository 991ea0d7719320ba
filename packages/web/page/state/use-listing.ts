import { get, type Query } from "./api.ts";
import { connection } from "./connection.ts";
import { useLive } from "./use-live.ts";
import { useKeptScroll } from "./visit.ts";

export interface Listing<Body> {
  /** Absent until it has loaded, and while an error or a lost connection may have made it stale. */
  readonly body?: Body;
  readonly error?: string;
  /** The server is out of reach. */
  readonly lost: boolean;
}

/** Fetches the data of a list view and keeps it up to date. Also restores the scroll position. */
export function useListing<Body>(name: string, query: Query): Listing<Body> {
  const asked = JSON.stringify(query);
  const { value, error } = useLive(asked, async () => ({
    asked,
    body: await get<Body>(name, query),
  }));
  const lost = connection.value.state === "lost";
  const shown = lost || error !== undefined ? undefined : value;
  useKeptScroll(shown?.asked === asked);
  return { body: shown?.body, error: lost ? undefined : error, lost };
}
