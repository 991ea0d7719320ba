import { expect, it } from "vitest";
import { keyProblem, nameProblem, parseRunRef, pathSegmentOf, runRef } from "./names.ts";

it.each(["a", "007", "pr-12.fix_3@main", "x".repeat(128)])("takes the name %s", (name) => {
  expect(nameProblem("an id", name)).toBeUndefined();
});

it.each(["", "..", "-x", "_x", "a/b", "a b", "a\n", "é", "x".repeat(129), 7])(
  "refuses the name %j",
  (name) => {
    expect(nameProblem("an id", name)).toContain("cannot be an id");
  },
);

it("reserves keys that could pass for the operator, in any case", () => {
  for (const key of ["operator", "AWF", "System", "user"]) {
    expect(keyProblem(key)).toContain("reserved");
  }
  expect(keyProblem("users")).toBeUndefined();
});

it("tells a ref from a bare id", () => {
  expect(parseRunRef(runRef("triage", "1.10"))).toEqual({ workflow: "triage", id: "1.10" });
  expect(parseRunRef("r1")).toEqual({ id: "r1" });
});

it("gives each qualified name a path segment of its own, and leaves a plain name as it is", () => {
  const longest = "n".repeat(128);
  const plain = ["auth", "auth-work", "auth.work", "auth@2", longest];
  expect(plain.map(pathSegmentOf)).toEqual(plain);
  expect(pathSegmentOf("auth/tests/work")).toBe("auth+tests+work");

  const under = (names: string[]) => plain.flatMap((key) => names.map((name) => `${key}/${name}`));
  const segments = [...plain, ...under(plain), ...under(under(plain))].map(pathSegmentOf);
  expect(new Set(segments).size).toBe(segments.length);
  for (const segment of segments) expect(segment).toMatch(/^[a-z\d][\w.@+-]{0,127}$/);
});
