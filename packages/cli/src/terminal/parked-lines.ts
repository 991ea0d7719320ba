import type { RunState } from "@awf/core";
import { localTime } from "./local-time.ts";
import { answerHint } from "./progress-lines.ts";
import { shellWords } from "./shell-words.ts";

/** What wakes a parked run. `place` is the flags with which a command finds it. */
export function parkedLines(state: RunState, place: readonly string[]): string[] {
  const { ref, ending, start, questions } = state;
  const events = Object.keys(start?.launch.events ?? {});
  const awf = (...words: string[]) => shellWords(["awf", ...words, ...place]);
  const wakeAt = ending?.outcome === "parked" ? ending.wakeAt : undefined;
  const waker = start?.launch.remote
    ? "a worker wakes it"
    : "`awf tick` wakes it (`--watch` waits for that)";
  return [
    ...[...questions.values()]
      .filter(({ to, participant }) => participant === to)
      .map((question) => answerHint(question, { state, place })),
    ...(events.length > 0 ? [`  emit: ${awf("emit", ref)} <${events.join("|")}> [json]`] : []),
    ...(wakeAt === undefined ? [] : [`  due: ${localTime(wakeAt)}, when ${waker}`]),
  ];
}
