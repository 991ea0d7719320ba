import { Empty } from "./labels.tsx";

/** Stands where rows would, once the page cannot tell whether they are still true. */
export function OutOfReach({ what }: { what: string }) {
  return (
    <Empty icon="clock" title="The server is out of reach">
      <p>The page shows {what} again as soon as it has reconnected.</p>
    </Empty>
  );
}
