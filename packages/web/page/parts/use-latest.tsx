import type { ComponentChild } from "preact";
import { useState } from "preact/hooks";

interface Latest {
  /** How many rows to leave out, from the start of the list. */
  readonly hidden: number;
  /** The button that shows another page of rows. Renders nothing once all are shown. */
  readonly showEarlier: ComponentChild;
}

/** For a list of `length` rows, oldest first, that starts with only its latest `first` rows. */
export function useLatest(length: number, page: number, first = page): Latest {
  const [limit, setLimit] = useState(first);
  const hidden = Math.max(0, length - limit);
  const showEarlier = hidden > 0 && (
    <button type="button" class="plain" onClick={() => setLimit(limit + page)}>
      Show earlier ({hidden})
    </button>
  );
  return { hidden, showEarlier };
}
