// node packages/e2e/soak/main.mjs [--minutes 10] [--seed N] [--harness cursor|codex|claude]
// Sends kill -9 at random moments, and checks that nothing is lost. Needs the build.
import { parseArgs } from "node:util";
import { HARNESSES } from "./bench.mjs";
import { soak } from "./soak.mjs";

const { values } = parseArgs({
  options: {
    minutes: { type: "string", default: "10" },
    harness: { type: "string", default: "cursor" },
    seed: { type: "string", default: String(Date.now() % 1e6) },
  },
});
const [minutes, seed] = [values.minutes, values.seed].map(Number);
const { harness } = values;
if (!(minutes > 0) || !Number.isInteger(seed) || !Object.hasOwn(HARNESSES, harness)) {
  console.error(
    `--minutes is above zero, --seed a whole number, and --harness one of ${Object.keys(HARNESSES).join(", ")}.`,
  );
  process.exit(2);
}

console.log(`Soaking for ${minutes} minutes with the seed ${seed}.`);
const end = Date.now() + minutes * 60_000;
await soak({ seed, harness, enough: () => Date.now() >= end, onRun: console.log });
console.log("Nothing was lost, done twice or left running, and the record is sound.");
