import { BaseSequencer, type TestSpecification } from "vitest/node";

/** Files that take minutes, and then those that take far longer than their size suggests. */
const LONGEST = [
  /long-simulation|long-crash|landing-sweep|many-runs|conformance|soak|own-questions|git-install/,
  /do-night|many-agents|recovery|simulation|sweep|never-repeats|drill|background|release\/|demo|upgrade/,
];

function rankOf({ moduleId, project }: TestSpecification): number {
  const path = moduleId.slice(project.config.root.length);
  const rank = LONGEST.findIndex((names) => names.test(path));
  return rank < 0 ? LONGEST.length : rank;
}

/** Starts the longest test files first, so that no core is idle while the last of them runs. */
export class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    // A shared process ends when the next file cannot use it, so those that can stay together.
    const shares = ({ project }: TestSpecification) => Number(!project.config.isolate);
    return (await super.sort(files)).toSorted(
      (a, b) => shares(a) - shares(b) || rankOf(a) - rankOf(b),
    );
  }
}
