import { checkOptionNames, checkWorkflow, workflowWarnings } from "@awf/engine/internal";
import type { AnyEventSchemas, AnySchema, InputOf, Workflow } from "@awf/workflow";
import { continuing, keepForLater, type TestEnvironment } from "./earlier.ts";
import { MemoryStore } from "./memory-store.ts";
import { runOn } from "./rig.ts";
import { testFolder } from "./test-folder.ts";
import { OPTIONS, type TestOptions } from "./test-options.ts";
import { type TestRun, testRun } from "./test-run.ts";
import { VirtualClock } from "./virtual-clock.ts";

/**
 * Runs a workflow in the real engine, with scripts in place of agents. The record is in memory and
 * the clock is simulated, so a wait of a week takes no time. A `wf.step` with no script runs for
 * real.
 *
 * This resolves however the workflow ends, so you can assert on a failure. It rejects only if the
 * test itself is wrong: a script is missing, throws or is left over, or the run stalls or loops
 * forever.
 *
 * @example
 * ```ts
 * const run = await testWorkflow(flow, { agents: { dev: answer("Done.") } });
 * expect(run.value).toEqual("Done.");
 * ```
 */
export async function testWorkflow<Args extends AnySchema, Value, Events extends AnyEventSchemas>(
  workflow: Workflow<Args, Value, Events>,
  options: TestOptions<InputOf<Args>, NoInfer<Events>> = {},
): Promise<TestRun<Value>> {
  checkOptionNames("testWorkflow", options, OPTIONS);
  return testUntyped(workflow as unknown as Workflow, options as object);
}

async function testUntyped<Value>(
  workflow: Workflow,
  given: TestOptions<unknown>,
): Promise<TestRun<Value>> {
  warnOnce(workflow);
  checkWorkflow(workflow);
  const environment: TestEnvironment = continuing(given) ?? {
    folder: testFolder(given.cwd, given.files),
    store: new MemoryStore(),
    clock: new VirtualClock(Date.now()),
    launch: {},
  };
  const { folder, store, clock } = environment;
  const {
    id = environment.launch.id ?? "test",
    args = environment.launch.args ?? {},
    park = environment.launch.park,
    onLimit = environment.launch.onLimit,
    here = environment.launch.here,
  } = given;
  try {
    const rig = {
      cwd: folder.path,
      isReal: folder.isReal,
      checkOut: folder.checkOut,
      store,
      clock,
    };
    const launch = { id, args, park, onLimit, here };
    const run = testRun<Value>(await runOn(rig, workflow, { ...given, ...launch }));
    keepForLater(run, { folder, store, clock, launch });
    return run;
  } finally {
    folder.leave();
  }
}

const warned = new WeakSet<Workflow>();

function warnOnce(workflow: Workflow): void {
  if (warned.has(workflow)) return;
  warned.add(workflow);
  for (const warning of workflowWarnings(workflow)) console.warn(`awf: ${warning}`);
}
