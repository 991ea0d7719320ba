import { checkOptions, checkWorkflow } from "@awf/engine";
import type { InputOf, Schema, Workflow } from "@awf/workflow";
import { MemoryStore } from "./memory-store.ts";
import { runOn } from "./rig.ts";
import { testFolder } from "./test-folder.ts";
import { OPTIONS, type TestOptions } from "./test-options.ts";
import { type TestRun, testRun } from "./test-run.ts";
import { VirtualClock } from "./virtual-clock.ts";

/**
 * Runs the real engine on an in-memory record and a virtual clock, with scripts for agents.
 * Rejects when a script is at fault or the run cannot end; any ending of the workflow resolves.
 */
export async function testWorkflow<Args extends Schema, Value>(
  workflow: Workflow<Args, Value>,
  options: TestOptions<InputOf<Args>> = {},
): Promise<TestRun<Value>> {
  checkOptions("testWorkflow", options, OPTIONS);
  checkWorkflow(workflow);
  const folder = testFolder(options.cwd, options.files);
  try {
    const rig = {
      cwd: folder.path,
      checkOut: folder.checkOut,
      store: new MemoryStore(),
      clock: new VirtualClock(Date.now()),
    };
    return testRun(await runOn(rig, workflow, options));
  } finally {
    folder.leave();
  }
}
