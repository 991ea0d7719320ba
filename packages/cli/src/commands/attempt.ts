import { type AttemptLog, carryOutHandover } from "@awf/runner/internal";
import { warn } from "../loading/loading-here.ts";
import { endingView } from "../running/print-ending.ts";
import { plainView } from "../running/progress-view.ts";
import { localTime } from "../terminal/local-time.ts";
import { stderr } from "../terminal/output.ts";

/** The log may be read from any folder, so the commands in it name the run root. */
const LOG: AttemptLog = {
  warn,
  begin: () => stderr.lines([`[${localTime(Date.now())}]`]),
  progress: ({ runRoot }) => plainView(["--run-root", runRoot]),
  ending(plan, ended) {
    const place = ["--run-root", plan.runRoot];
    return endingView(plan, ended, { json: false, place, flags: place });
  },
};

/** The process that a waker, a worker or another command has started for an attempt. */
export function attempt(words: readonly string[]): Promise<number> {
  return carryOutHandover(words, LOG);
}
