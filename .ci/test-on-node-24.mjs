// Runs the tests that the oldest Node had to skip, and those of the code that differs by version.
// The long simulations run only here, where they take a third less time. `npm test` has short ones.
import { fileURLToPath } from "node:url";
import { createVitest } from "vitest/node";
import { skippedEarlier, skippedIn } from "./skipped-tests.mjs";

const e2e = (...names) => names.map((name) => `packages/e2e/cli/${name}.test.ts`);

const ON_EACH_NODE = [
  // `node:sqlite`, in place of better-sqlite3.
  "packages/store-sqlite/",
  "packages/client/",
  ...e2e("continuing", "demo", "full-disk", "kept-records", "waking"),
  // What leans on Node's internals and its loader.
  ...e2e("blocked", "loading"),
  // What checks more where there is a sandbox.
  ...e2e("claude", "doctor", "sandbox-refusals"),
];

const vitest = await createVitest("test", {
  root: fileURLToPath(new URL("..", import.meta.url)),
  watch: false,
  reporters: ["default"],
});
await vitest.standalone();
const all = await vitest.globTestSpecifications();
const whole = [
  ...all.filter(({ project }) => project.name === "simulations"),
  ...(await vitest.globTestSpecifications(ON_EACH_NODE)),
];
const projectOf = (file) => all.find(({ moduleId }) => moduleId === file).project;
const isWhole = (file) => whole.some(({ moduleId }) => moduleId === file);
const wanted = skippedEarlier().filter(({ file }) => !isWhole(file));
const parts = [...Map.groupBy(wanted, ({ file }) => file)].map(([file, tests]) =>
  projectOf(file).createSpecification(file, { testIds: tests.map(({ id }) => id) }),
);
const { testModules } = await vitest.runTestSpecifications([...whole, ...parts], true);

const hasRun = ({ id, name }) => {
  const test = vitest.state.getReportedEntityById(id);
  return test?.fullName === name && test.result().state !== "skipped";
};
const neverRun = [
  ...wanted.filter((test) => !hasRun(test)).map(({ file, name }) => `${file} > ${name}`),
  ...skippedIn(testModules.filter(({ moduleId }) => isWhole(moduleId))).map(
    ({ module, fullName }) => `${module.moduleId} > ${fullName}`,
  ),
];
if (neverRun.length > 0) {
  console.error(["No test may be skipped on Node 24, but these were:", ...neverRun].join("\n  "));
  process.exitCode = 1;
}
await vitest.exit();
