import { emitSteps } from "@awf/client/internal/next-steps";
import type { RunState } from "@awf/core";
import { localTime } from "./local-time.ts";
import { answerHints } from "./message-lines.ts";
import { requestHint } from "./request-lines.ts";
import { stepLine } from "./step-line.ts";

const NO_SERVICE =
  "The service is not running, so nothing will wake it unless `awf tick` does. Start the service with `awf service install`.";

/** What wakes a parked run. `place` is the flags with which a command finds it. */
export function parkedLines(state: RunState, place: readonly string[], served: boolean): string[] {
  const { ending, start, questions } = state;
  const wakeAt = ending?.outcome === "parked" ? ending.wakeAt : undefined;
  const waker = start?.launch.remote ? "a worker" : served ? "the service" : undefined;
  return [
    ...[...questions.values()]
      .filter(({ to, participant }) => participant === to)
      .flatMap((question) => answerHints(question, { state, place })),
    ...[...state.requests.values()].map((request) => requestHint(state.ref, request, place)),
    ...emitSteps(state, place).map(stepLine),
    ...(wakeAt === undefined
      ? []
      : [`  due: ${localTime(wakeAt)}, when ${waker ?? "`awf tick`"} wakes it`]),
    ...(wakeAt === undefined || waker ? [] : [`! ${NO_SERVICE}`]),
  ];
}
