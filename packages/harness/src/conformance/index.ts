import { beforeAll, describe } from "vitest";
import type { Harness } from "../contract.ts";
import { capabilityChecks } from "./capability-checks.ts";
import { dialogChecks } from "./dialog-checks.ts";
import { providerChecks, streamChecks } from "./failure-checks.ts";
import type { Fixture } from "./fixture.ts";
import { inputChecks } from "./input-checks.ts";
import { interferenceChecks } from "./interference-checks.ts";
import { mcpChecks } from "./mcp-checks.ts";
import { paneChecks } from "./pane-checks.ts";
import { resumeChecks } from "./resume-checks.ts";
import { makeTestHome, type TestHome } from "./test-home.ts";
import { turnChecks } from "./turn-checks.ts";

export type { Fixture, ModelRequest, Reply, Script, Setup } from "./fixture.ts";

/** A limit for a hung adapter, not a measure of speed. */
const TIMEOUT_MS = 120_000;

export interface ConformanceOptions {
  /** `"tui"` tests `openInPane`, and needs tmux. */
  readonly placement?: "headless" | "tui";
}

/** Declares the vitest tests that every adapter has to pass. Call it in a test file. */
export function describeConformance(
  harness: Harness,
  fixture: Fixture,
  { placement = "headless" }: ConformanceOptions = {},
): void {
  const title = `${harness.name} conforms${placement === "tui" ? " in a pane" : ""}`;
  describe(title, { timeout: TIMEOUT_MS }, () => {
    const [subject, own] =
      placement === "tui"
        ? [{ harness, fixture, panesIn: sharedTestHome(fixture) }, [paneChecks, dialogChecks]]
        : [{ harness, fixture }, [streamChecks]];
    const optional = [capabilityChecks, mcpChecks, interferenceChecks, resumeChecks];
    for (const checks of [turnChecks, inputChecks, providerChecks, ...own, ...optional]) {
      checks(subject);
    }
  });
}

function sharedTestHome(fixture: Fixture): () => TestHome {
  let testHome: TestHome;
  beforeAll(async () => {
    testHome = await makeTestHome(fixture);
    return testHome.close;
  }, TIMEOUT_MS);
  return () => testHome;
}
