import { apply, initialState } from "@awf/core";
import { listItems, StepIndex } from "@awf/core/internal";
import { randomFrom } from "../random.ts";
import { FAILED } from "./interpreter.ts";
import { generateProgram } from "./program.ts";
import { Scenario } from "./scenario.ts";

/** Runs the seed's program undisturbed, and then with all that can happen to a run. */
export async function playSeed(seed, tamper) {
  const random = randomFrom(seed);
  const program = generateProgram(random);
  const calm = await new Scenario(random, program, { mishaps: 0 }).play();
  if (calm.faults.length > 0) return calm;

  const mishaps = random.between(2, 8);
  const rough = await new Scenario(random, program, { mishaps, tamper }).play();
  const [value, expected] = [rough, calm].map(({ ending }) => JSON.stringify(ending?.value));
  // A completed run with events cannot be retried, so its failed items stay failed.
  const comparable = rough.faults.length === 0 && !rough.edited && !value.includes(FAILED);
  if (comparable && value !== expected)
    rough.faults.push(`the value is ${value}, and undisturbed it is ${expected}`);
  rough.faults.push(...summaryFaults(rough.entries));
  return rough;
}

/** The list of runs goes by the state's failed items, and a run's page by the steps. */
function summaryFaults(entries) {
  const steps = new StepIndex();
  let state = initialState("flow/test");
  for (const entry of entries) {
    state = apply(state, entry);
    steps.add(entry);
    if (entry.type !== "attempt-ended") continue;
    const kept = (state.failedItems ?? []).map(({ branch }) => branch).sort();
    const failed = listItems(steps).flatMap(({ step }) => (step.error ? step.id : []));
    if (`${kept}` !== `${failed.sort()}`)
      return [`after attempt ${entry.attempt}, the state has [${kept}] failed, not [${failed}]`];
  }
  return [];
}
