/** Enough to get from deep in the engine to the code that called it. */
const FRAMES = 24;

export interface Stack {
  readonly stack?: string;
}

/** The frames of whoever called `entry`. */
export function stackAbove(entry: (...given: never[]) => unknown): Stack {
  const { stackTraceLimit } = Error;
  const trace = {};
  Error.stackTraceLimit = FRAMES;
  Error.captureStackTrace(trace, entry);
  Error.stackTraceLimit = stackTraceLimit;
  return trace;
}
