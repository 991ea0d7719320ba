import { Empty } from "./labels.tsx";

/** Replaces a view's rows while the server is unreachable, because they may be out of date. */
export function OutOfReach({ what }: { what: string }) {
  return (
    <Empty icon="clock" title="The server is out of reach">
      <p>The page shows {what} again as soon as it has reconnected.</p>
    </Empty>
  );
}
