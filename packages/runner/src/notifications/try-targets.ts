import { send } from "./send.ts";
import type { Target } from "./target.ts";
import { withSummary } from "./wording.ts";

export interface TriedTarget {
  readonly target: string;
  readonly ok: boolean;
  readonly why?: string;
}

/** Sends each target a test at once, even in its quiet hours. No cursor moves. */
export function tryTargets(targets: readonly Target[]): Promise<TriedTarget>[] {
  const item = withSummary({ v: 1, kind: "test", at: new Date().toISOString() });
  return targets.map(async ({ name, destination }) => {
    const failure = await send(destination, item);
    return { target: name, ok: !failure, why: failure?.why };
  });
}
