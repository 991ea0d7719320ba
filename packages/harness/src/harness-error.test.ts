import { expect, test, vi } from "vitest";
import { HarnessError, isHarnessError } from "./index.ts";

test("is recognised across copies of the package", async () => {
  vi.resetModules();
  const copy = await import("./harness-error.ts");
  const error = new copy.HarnessError({ reason: "gone", retryable: false });
  expect(error).not.toBeInstanceOf(HarnessError);
  expect([error, new Error("gone"), null].map(isHarnessError)).toEqual([true, false, false]);
  expect(error).toMatchObject({ message: "gone", failure: { retryable: false } });
});
