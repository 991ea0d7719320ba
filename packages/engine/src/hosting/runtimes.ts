import type { Harness } from "@awf/harness";
import type { HarnessRuntime, Runtime } from "@awf/workflow";
import { checkOptions, misuse } from "../misuse.ts";

export interface ResolvedRuntime {
  readonly harness: Harness;
  readonly model?: string;
  readonly effort?: string;
}

/** Each harness's name is an alias for it. Throws with the choices when something is unknown. */
export function resolveRuntime(runtime: Runtime, harnesses: readonly Harness[]): ResolvedRuntime {
  const names = harnesses.map(({ name }) => name).join(", ");
  const { harness: name, model, effort, placement = "headless" } = expand(runtime);
  const harness = harnesses.find((known) => known.name === name);
  if (!harness) throw misuse(`There is no runtime "${name}". The choices are: ${names}.`);
  if (placement !== "headless") {
    throw misuse(`There is no placement "${placement}". The only one is "headless".`);
  }
  if (effort !== undefined && !harness.efforts.includes(effort)) {
    const next = harness.efforts.length
      ? `The choices are: ${harness.efforts.join(", ")}.`
      : "Leave `effort` out.";
    throw misuse(`${name} has no effort "${effort}". ${next}`);
  }
  return { harness, model, effort };
}

function expand(runtime: Runtime): HarnessRuntime {
  if (typeof runtime === "string") return { harness: runtime };
  if ("alias" in runtime) {
    checkOptions("A runtime with `alias`", runtime, ["alias", "placement", "effort"]);
    const { alias, ...rest } = runtime;
    return { harness: alias, ...rest };
  }
  checkOptions("A runtime", runtime, ["harness", "model", "effort", "placement"]);
  return runtime;
}
