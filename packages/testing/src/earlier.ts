import { resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Store } from "@awf/core";
import { checkWayOn } from "./going-on.ts";
import type { TestFolder } from "./test-folder.ts";
import type { TestOptions } from "./test-options.ts";
import type { VirtualClock } from "./virtual-clock.ts";

/** What a test's run leaves for a test that continues it. */
export interface World {
  readonly folder: TestFolder;
  readonly store: Store;
  readonly clock: VirtualClock;
  readonly launch: Pick<TestOptions<unknown>, "id" | "args" | "park" | "onLimit" | "here">;
}

const worlds = new WeakMap<object, World>();

export function keepForLater(run: object, world: World): void {
  worlds.set(run, world);
}

/** The world of `earlier`, made ready to go on in, if there is one. */
export function continuing(options: TestOptions<unknown>): World | undefined {
  const { earlier, id, args, cwd, files } = options;
  checkWayOn(options);
  if (earlier === undefined) return undefined;
  const world = worlds.get(earlier);
  if (!world) throw new Error("`earlier` must be what an awaited testWorkflow gave.");

  const asked = { id, args, cwd: cwd && resolve(cwd) };
  const recorded = { ...world.launch, cwd: world.folder.path };
  for (const name of ["id", "args", "cwd"] as const) {
    if (asked[name] !== undefined && !isDeepStrictEqual(asked[name], recorded[name]))
      throw new Error(`A run keeps its \`${name}\`. With \`earlier\`, leave that out.`);
  }
  world.folder.enter(files);
  return world;
}
