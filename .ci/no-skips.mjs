/** A vitest reporter that fails the run if any test was skipped. */
export default class NoSkips {
  onTestRunEnd(modules) {
    const skipped = modules.flatMap(({ children }) => [...children.allTests("skipped")]);
    if (skipped.length === 0) return;
    console.error("No test may be skipped in this run, but these were:");
    for (const test of skipped) {
      const reason = test.result().note ?? "no reason given";
      console.error(`  ${test.module.relativeModuleId} > ${test.fullName} (${reason})`);
    }
    process.exitCode = 1;
  }
}
