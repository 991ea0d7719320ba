import type { HarnessProcess } from "../contract.ts";
import { parseJsonLine } from "../json.ts";

type Fault = (child: HarnessProcess) => HarnessProcess;

const NOISE = [
  "A new version is available!",
  "",
  '{"type":"cut sho',
  "null",
  '{"type":"event_from_the_future"}',
  '{"jsonrpc":"2.0","method":"event/from/the/future","params":{}}',
];

/** Puts stray lines and unknown events before each real event. */
export function noisy(child: HarnessProcess): HarnessProcess {
  return withLines(child, async function* () {
    for await (const line of child.lines) {
      if (parseJsonLine(line)) yield* NOISE;
      yield line;
    }
  });
}

/** The output stops in the middle of the line that holds `text`, and the exit code is 0. */
export function cutAt(text: string): Fault {
  return (child) => ({
    ...withLines(child, async function* () {
      for await (const line of child.lines) {
        const at = line.indexOf(text);
        if (at !== -1) await child.end();
        yield at === -1 ? line : line.slice(0, at);
        if (at !== -1) return;
      }
    }),
    exited: child.exited.then(() => ({ code: 0, signal: null, stderr: "" })),
  });
}

/** A process that has printed `text` neither closes its output nor exits until it is ended. */
export function lingeringAfter(text: string): Fault {
  return (child) => {
    let printed = false;
    let markEnded = () => {};
    const ended = new Promise<void>((resolve) => {
      markEnded = resolve;
    });
    return {
      ...withLines(child, async function* () {
        for await (const line of child.lines) {
          printed ||= line.includes(text);
          yield line;
        }
        if (printed) await ended;
      }),
      exited: child.exited.then((exit) => (printed ? ended.then(() => exit) : exit)),
      end: () => child.end().then(markEnded),
    };
  };
}

/** As with a real process, leaving a `for await` early does not close the lines. */
function withLines(child: HarnessProcess, read: () => AsyncGenerator<string>): HarnessProcess {
  const reader = read();
  return { ...child, lines: { [Symbol.asyncIterator]: () => ({ next: () => reader.next() }) } };
}
