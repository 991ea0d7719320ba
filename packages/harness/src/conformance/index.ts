import { describe } from "vitest";
import type { Harness } from "../contract.ts";
import { capabilityChecks } from "./capability-checks.ts";
import { failureChecks } from "./failure-checks.ts";
import type { Fixture } from "./fixture.ts";
import { resumeChecks } from "./resume-checks.ts";
import { turnChecks } from "./turn-checks.ts";

export type { Fixture, ModelRequest, Reply, Script, Setup } from "./fixture.ts";

/** A limit for a hung adapter, not a measure of speed. */
const TIMEOUT_MS = 120_000;

/** Declares the vitest tests that every adapter has to pass. Call it in a test file. */
export function describeConformance(harness: Harness, fixture: Fixture): void {
  describe(`${harness.name} conforms`, { timeout: TIMEOUT_MS }, () => {
    for (const checks of [turnChecks, resumeChecks, failureChecks, capabilityChecks]) {
      checks({ harness, fixture });
    }
  });
}
