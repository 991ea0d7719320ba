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
  return rough;
}
