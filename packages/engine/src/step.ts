import type { Schema } from "@awf/workflow";
import type { AttemptParts } from "./attempt-parts.ts";
import { misuse } from "./misuse.ts";
import { readWorkArguments, recordable, type WorkArguments } from "./recorded-value.ts";
import type { Scope } from "./scopes/scope.ts";
import { OVER } from "./scopes/signals.ts";

/** How long a step may take to finish once its scope has ended, so that its effect is recorded. */
const GRACE_MS = 5000;

export async function step(
  { clock, ledger, activity }: AttemptParts,
  scope: Scope,
  name: string,
  given: WorkArguments<{ readonly result?: Schema }>,
): Promise<unknown> {
  if (typeof name !== "string" || name === "") throw misuse("wf.step takes a name first.");
  const { options, fn } = readWorkArguments("wf.step", given, ["result"]);
  const id = scope.branch.nextStep("step", name);
  const { signal } = scope;

  const work = async (): Promise<unknown> => {
    const returned = await activity.code(() => fn({ signal }));
    const { json, value } = await recordable(`step "${name}"`, returned, options.result);
    await ledger.write({ type: "end-step", step: id, value: json });
    return value;
  };

  const finished = new AbortController();
  const abandoned = new Promise<never>((_resolve, reject) => {
    const startGrace = (): void => {
      const cancel = clock.at(clock.now() + GRACE_MS, () => reject(scope.end));
      finished.signal.addEventListener("abort", cancel);
    };
    signal.addEventListener("abort", startGrace, { signal: finished.signal });
  });
  try {
    return await Promise.race([work(), abandoned]);
  } finally {
    finished.abort(OVER);
  }
}
