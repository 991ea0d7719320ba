import { BaseSequencer, type TestSpecification } from "vitest/node";

const LONGEST =
  /do-night|many-runs|many-agents|conformance|own-questions|recovery|soak|simulation|sweep/;

/** Starts the longest test files first, so that no core is idle while the last of them runs. */
export class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const isLongest = ({ moduleId }: TestSpecification) => Number(LONGEST.test(moduleId));
    return (await super.sort(files)).toSorted((a, b) => isLongest(b) - isLongest(a));
  }
}
