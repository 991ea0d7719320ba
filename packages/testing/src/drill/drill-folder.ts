import { readdirSync, rmSync } from "node:fs";
import type { CheckOut } from "@awf/engine";
import { testFolder } from "../test-folder.ts";
import type { DrillOptions } from "./drill-options.ts";

/** Where the passes run. The paths are the same in each, since a prompt or a result may name them. */
export interface DrillFolder {
  readonly cwd: string;
  /** Temporary, and the same as `cwd` unless that is the user's. */
  readonly scratch: string;
  readonly checkOut?: CheckOut;
  /** Undoes what the last pass's scripts wrote there. */
  reset(): void;
  remove(): void;
}

export function drillFolder({ cwd, files, realSteps }: DrillOptions<unknown>): DrillFolder {
  const folder = testFolder(cwd, files);
  const scratch = folder.isReal ? testFolder(undefined, undefined) : folder;
  const empty = (): void => rmSync(scratch.path, { recursive: true, force: true });
  process.once("exit", empty);
  return {
    cwd: folder.path,
    scratch: scratch.path,
    checkOut: scratch.checkOut,
    reset() {
      // No later pass runs the real steps, so each needs the files that they made.
      if (realSteps || (!files && readdirSync(scratch.path).length === 0)) return;
      empty();
      scratch.enter(files);
    },
    remove() {
      process.off("exit", empty);
      empty();
    },
  };
}
