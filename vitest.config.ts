import { availableParallelism } from "node:os";
import { defaultExclude, type TestUserConfig } from "vitest/config";
import { suite } from "./scripts/vitest/settings.ts";

const TESTS = "**/*.test.{ts,tsx}";

/** These have configurations of their own, which start servers or pack tarballs first. */
const ELSEWHERE = ["packages/e2e/{cluster,packaging}/**"];

/** Thousands of runs in memory. `crash-sweep` and `simulation` are their short counterparts. */
const SIMULATIONS = [
  "packages/testing/src/long-{crash-sweep,simulation}.test.ts",
  "packages/testing/src/{assumption-simulation,assumption-sweep,raced-turns-sweep,never-repeats}.test.ts",
  "examples/drills.test.ts",
];

/** The main job, through the built `awf` and the real CLIs. */
const MAIN_JOB = ["packages/e2e/cli/{agents-talk,demo}.test.ts"];

/** What spends its time in `awf`, an agent's CLI or git. */
const SLOW = [
  `packages/{e2e,git,harness-*}/${TESTS}`,
  `packages/engine/src/workspace/${TESTS}`,
  "packages/engine/src/assumptions/overruling.test.ts",
  `examples/{custom-adapter,overnight,slack-bot}/${TESTS}`,
];

/** What replaces modules, needs them fresh, or tests how processes start and end. */
const NEEDS_OWN_PROCESS = [
  `packages/{harness,sandbox,store-sqlite,wfa}/${TESTS}`,
  "packages/cli/src/backlog/no-process.test.ts",
  "packages/engine/src/clocks/pauses.test.ts",
  // Before Node 24, each `AsyncLocalStorage` that a process has used slows all its later promises.
  "packages/testing/src/{crash-sweep,simulation}.test.ts",
  `packages/testing/src/drill/${TESTS}`,
];

const project = (name: string, include: string[], without: string[], more?: TestUserConfig) =>
  suite({ name, include, exclude: [...defaultExclude, ...ELSEWHERE, ...without], ...more });

// Each test file is in exactly one project. `npm test` runs the two quick ones.
export default suite({
  // Much of a test's time goes in waiting for other processes, so each core can take more.
  maxWorkers: availableParallelism() + 2,
  projects: [
    project(
      "quick",
      [`{packages,examples,scripts}/${TESTS}`],
      [...SIMULATIONS, ...SLOW, ...NEEDS_OWN_PROCESS],
      // Loading the engine takes longer than most of these files' tests do, so they load it once.
      { isolate: false, setupFiles: "scripts/vitest/shared-process.ts" },
    ),
    project("quick-isolated", [...MAIN_JOB, ...NEEDS_OWN_PROCESS], []),
    project("slow", SLOW, MAIN_JOB),
    project("simulations", SIMULATIONS, [], { testTimeout: 900_000 }),
  ],
});
