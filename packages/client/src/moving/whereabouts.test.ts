import { expect, test } from "vitest";
import { scratchFolder } from "../test-support/project.ts";
import { whereabouts } from "./whereabouts.ts";

test("a launch with a relative folder stays as it is", () => {
  const launch = { file: "w.ts", cwd: ".", args: null };
  expect(whereabouts(launch, { ref: "w/1", runRoot: scratchFolder() })).toEqual({ launch });
});
