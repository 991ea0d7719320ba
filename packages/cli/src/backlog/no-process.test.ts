import childProcess from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { testWorkflow } from "@awf/testing";
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from "vitest";
import backlog from "../../templates/backlog.ts";

const STARTERS = ["spawn", "spawnSync", "exec", "execSync", "execFile", "execFileSync", "fork"];
const home = process.cwd();
const empty = mkdtempSync(join(tmpdir(), "no-repository-"));
const started = [];

beforeAll(() => {
  process.chdir(empty);
  for (const name of STARTERS) {
    vi.spyOn(childProcess, name).mockImplementation((command) => {
      started.push(command);
      throw new Error(`${command} was started.`);
    });
  }
  syncBuiltinESMExports();
});

afterAll(() => {
  vi.restoreAllMocks();
  syncBuiltinESMExports();
  process.chdir(home);
  rmSync(empty, { recursive: true });
});

describe("the backlog template's own tests, with no repository and no process", async () => {
  afterEach(() => expect(started).toEqual([]));
  await import("../../templates/backlog.test.ts");
});

test("the same workflow is caught starting a process when git has no script", async () => {
  await testWorkflow(backlog, { args: { task: ["Fix the login"] }, cwd: empty });
  expect(started.splice(0)).not.toEqual([]);
});
