import { resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Store } from "@awf/core";
import { checkGoingOn } from "./going-on.ts";
import type { TestFolder } from "./test-folder.ts";
import type { TestOptions } from "./test-options.ts";
import type { VirtualClock } from "./virtual-clock.ts";

/** What a test's run leaves for a test that continues it. */
export interface TestEnvironment {
  readonly folder: TestFolder;
  readonly store: Store;
  readonly clock: VirtualClock;
  readonly launch: Pick<TestOptions<unknown>, "id" | "args" | "park" | "onLimit" | "here">;
}

const environments = new WeakMap<object, TestEnvironment>();

export function keepForLater(run: object, environment: TestEnvironment): void {
  environments.set(run, environment);
}

/** The run that the option `earlier` names, if any, with its folder made ready. */
export function continuing(options: TestOptions<unknown>): TestEnvironment | undefined {
  const { earlier, id, args, cwd, files } = options;
  checkGoingOn(options);
  if (earlier === undefined) return undefined;
  const environment = environments.get(earlier);
  if (!environment) throw new Error("`earlier` must be what an awaited testWorkflow gave.");

  const asked = { id, args, cwd: cwd && resolve(cwd) };
  const recorded = { ...environment.launch, cwd: environment.folder.path };
  for (const name of ["id", "args", "cwd"] as const) {
    if (asked[name] !== undefined && !isDeepStrictEqual(asked[name], recorded[name]))
      throw new Error(`A run keeps its \`${name}\`. With \`earlier\`, leave that out.`);
  }
  environment.folder.enter(files);
  return environment;
}
