import { E2E_TESTED_ONCE, TESTED_ONCE } from "./tested-once.mjs";

/** On an older Node a test may skip itself, if CI runs it on Node 24 too. */
const mustRun = ({ relativeModuleId }) =>
  Number.parseInt(process.versions.node, 10) >= 24 ||
  E2E_TESTED_ONCE.includes(relativeModuleId) ||
  TESTED_ONCE.some((folder) => relativeModuleId.startsWith(`${folder}/`));

/** A vitest reporter that fails the run if it skipped a test that no other run makes up for. */
export default class NoSkips {
  onTestRunEnd(modules) {
    const skipped = modules
      .filter(mustRun)
      .flatMap(({ children }) => [...children.allTests("skipped")]);
    if (skipped.length === 0) return;
    console.error("These tests may not be skipped in this run, but were:");
    for (const test of skipped) {
      const reason = test.result().note ?? "no reason given";
      console.error(`  ${test.module.relativeModuleId} > ${test.fullName} (${reason})`);
    }
    process.exitCode = 1;
  }
}
