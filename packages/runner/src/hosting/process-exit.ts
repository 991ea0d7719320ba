/** The real `process.exit`, taken before `trapExit` replaces it. */
export const exitProcess: (code: number) => never = process.exit.bind(process);

/**
 * Turns `process.exit` into an error, since a run whose process just ended would have no result.
 * `onCall` gets the error before it is thrown, so code that catches it cannot carry on.
 */
export function trapExit(onCall: (error: Error) => void): void {
  process.exit = function exit(code) {
    const error = new Error(
      `The workflow called process.exit(${code ?? ""}). To end a run, return, throw or call wf.stop.`,
    );
    Error.captureStackTrace(error, exit);
    onCall(error);
    throw error;
  };
}
