import { appendFileSync, existsSync, readFileSync } from "node:fs";

/** `.ci/run` deletes this before the first suite. */
const LIST = new URL("../.cache/skipped-tests.jsonl", import.meta.url);

/** A vitest reporter that lists the tests which skipped themselves, for Node 24 to run. */
export default class SkippedTests {
  onTestRunEnd(modules) {
    for (const { id, module, fullName } of skippedIn(modules))
      appendFileSync(LIST, `${JSON.stringify({ id, file: module.moduleId, name: fullName })}\n`);
  }
}

export function skippedIn(modules) {
  return modules.flatMap(({ children }) => [...children.allTests("skipped")]);
}

export function skippedEarlier() {
  const lines = existsSync(LIST) ? readFileSync(LIST, "utf8").trim().split("\n") : [];
  return lines.map((line) => JSON.parse(line));
}
