import type { Duration } from "@awf/core";

/**
 * A time limit: a duration such as `"10m"`, a `Date`, or `false` for none. The timeout of the
 * enclosing stage, item or run still applies if it is earlier.
 */
export type Timeout = Duration | Date | false;
