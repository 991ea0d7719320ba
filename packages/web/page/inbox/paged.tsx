import type { VNode } from "preact";
import { useState } from "preact/hooks";

const PAGE = 25;

/** Shows a long list of cards a page at a time. Focusing the last card shows the next page. */
export function Paged({ children, least = 0 }: { children: readonly VNode[]; least?: number }) {
  const [asked, setLimit] = useState(PAGE);
  const limit = Math.max(asked, least);
  const left = children.length - limit;
  const showMore = () => setLimit(limit + PAGE);
  return (
    <>
      <div
        onFocusIn={({ currentTarget, target }) => {
          if (currentTarget.children[limit - 1]?.contains(target as Node)) showMore();
        }}
      >
        {children.slice(0, limit)}
      </div>
      {left > 0 && (
        <button type="button" class="more" onClick={showMore}>
          Show more ({left} left)
        </button>
      )}
    </>
  );
}
