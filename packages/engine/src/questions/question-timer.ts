import { type Clock, type RunRecord, summaryOf } from "@awf/core";

/** Expires each open question when it is due, until the returned function is called. */
export function watchQuestionTimeouts(
  record: RunRecord,
  clock: Clock,
  onError: (error: unknown) => void,
): () => void {
  let armedFor: number | undefined;
  let cancel: (() => void) | undefined;

  const arm = (): void => {
    const { dueAt } = summaryOf(record.state);
    if (dueAt === armedFor) return;
    cancel?.();
    armedFor = dueAt;
    cancel = dueAt === undefined ? undefined : clock.at(dueAt, fire);
  };
  const fire = (): void => {
    armedFor = undefined;
    record.submit({ type: "expire-due" }).then(() => stopped || arm(), onError);
  };

  let stopped = false;
  const unsubscribe = record.subscribe(arm);
  arm();
  return () => {
    stopped = true;
    unsubscribe();
    cancel?.();
  };
}
