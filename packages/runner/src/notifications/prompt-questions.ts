import { setTimeout } from "node:timers/promises";
import type { Operator } from "@awf/engine";
import type { NotifyItem } from "@awf/workflow";
import type { Warn } from "../loading/load-file.ts";
import { isQuiet } from "./quiet-hours.ts";
import { backoffMs, send } from "./send.ts";
import type { Target } from "./target.ts";
import { withSummary } from "./wording.ts";

/** Wait this long before notifying, because under `/afk` a question ends at once. */
const UNANSWERED_MS = 1000;
const QUIET_CHECK_MS = 30_000;

/**
 * Notifies the targets of each question that stays unanswered at the prompt. Such a question is in
 * no inbox and ends with this process, so it needs no cursor.
 */
export function notifyingOperator(
  operator: Operator,
  ref: string,
  targets: readonly Target[],
  warn: Warn,
): Operator {
  return {
    async ask(question, signal) {
      const at = new Date().toISOString();
      const item = withSummary({ v: 1, ref, at, kind: "asked", ...question, on: "question" });
      const answered = new AbortController();
      for (const target of targets) {
        if (target.on.includes("question"))
          void notifyUntil(AbortSignal.any([signal, answered.signal]), target, item, warn);
      }
      try {
        return await operator.ask(question, signal);
      } finally {
        answered.abort();
      }
    },
  };
}

async function notifyUntil(
  ended: AbortSignal,
  { name, quiet, destination }: Target,
  item: NotifyItem,
  warn: Warn,
): Promise<void> {
  const pause = (ms: number) => setTimeout(ms, true, { signal: ended }).catch(() => false);
  for (let waitMs = UNANSWERED_MS, failures = 0; await pause(waitMs); ) {
    waitMs = QUIET_CHECK_MS;
    if (isQuiet(quiet, Date.now())) continue;
    const failure = await send(destination, item, ended);
    if (!failure || ended.aborted) return;
    if (failures === 0) warn(`${name} was not told, and will be tried again: ${failure.why}`);
    waitMs = backoffMs(failure, failures++);
  }
}
