interface Filter {
  /** The filter's name in the URL. */
  readonly key: string | undefined;
  readonly name: string;
  readonly query: { readonly only?: string; readonly status?: string };
  /** What to say when no run matches. */
  readonly none: string;
}

const ALL: Filter = { key: undefined, name: "All", query: {}, none: "No runs yet" };

export const FILTERS: readonly Filter[] = [
  ALL,
  { key: "needs-you", name: "Needs you", query: { only: "needs-you" }, none: "No run needs you" },
  { key: "failed", name: "Failed", query: { only: "failed" }, none: "No run has failed" },
  { key: "active", name: "Active", query: { status: "running,parked" }, none: "No run is active" },
  {
    key: "completed",
    name: "Completed",
    query: { status: "completed" },
    none: "No run has completed",
  },
];

/** An unknown filter in the URL shows all runs. */
export function filterOf(key: string | undefined): Filter {
  return FILTERS.find((filter) => filter.key === key) ?? ALL;
}
