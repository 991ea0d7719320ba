import type { RunState } from "@awf/core";
import { shellWords } from "@awf/core/internal";
import { localTime } from "./local-time.ts";
import { answerHint } from "./progress-lines.ts";

const NO_SERVICE =
  "The service is not running, so nothing will wake it unless `awf tick` does. Start the service with `awf service install`.";

/** What wakes a parked run. `place` is the flags with which a command finds it. */
export function parkedLines(state: RunState, place: readonly string[], served: boolean): string[] {
  const { ref, ending, start, questions } = state;
  const events = Object.keys(start?.launch.events ?? {});
  const awf = (...words: string[]) => shellWords(["awf", ...words, ...place]);
  const wakeAt = ending?.outcome === "parked" ? ending.wakeAt : undefined;
  const waker = start?.launch.remote ? "a worker" : served ? "the service" : undefined;
  return [
    ...[...questions.values()]
      .filter(({ to, participant }) => participant === to)
      .map((question) => answerHint(question, { state, place })),
    ...(events.length > 0 ? [`  emit: ${awf("emit", ref)} <${events.join("|")}> [json]`] : []),
    ...(wakeAt === undefined
      ? []
      : [`  due: ${localTime(wakeAt)}, when ${waker ?? "`awf tick`"} wakes it`]),
    ...(wakeAt === undefined || waker ? [] : [`! ${NO_SERVICE}`]),
  ];
}
