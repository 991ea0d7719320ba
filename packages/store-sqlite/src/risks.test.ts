import { statfsSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, expect, it, onTestFinished, vi } from "vitest";

const addOn = vi.hoisted(() => ({ load: vi.fn() }));
vi.mock("node:module", () => ({ createRequire: () => addOn.load }));
vi.mock("node:fs", { spy: true });
afterEach(() => void vi.restoreAllMocks());

function driverOf(version: string) {
  return class {
    prepare = () => ({ all: () => [{ version }] });
    close = () => undefined;
  };
}

/** The package as it loads on a machine with these two SQLites. */
async function loadWith(builtIn: string, better?: string) {
  const { versions } = process;
  Object.defineProperty(process, "versions", { value: { ...versions, sqlite: builtIn } });
  onTestFinished(() => void Object.defineProperty(process, "versions", { value: versions }));
  vi.spyOn(process, "getBuiltinModule").mockReturnValue({ DatabaseSync: driverOf(builtIn) });
  addOn.load.mockImplementation(() => {
    if (better === undefined) throw new Error("not installed");
    return driverOf(better);
  });
  vi.resetModules();
  return { ...(await import("./driver.ts")), ...(await import("./index.ts")) };
}

it.each([
  ["3.51.3", "3.53.2", "3.51.3", false],
  ["3.50.7", "3.53.2", "3.50.7", false],
  ["3.51.2", "3.53.2", "3.53.2", false],
  ["3.47.2", "3.51.3", "3.51.3", false],
  ["3.50.4", "3.51.2", "3.50.4", true],
  ["3.50.4", undefined, "3.50.4", true],
])("with %s in Node and %s in better-sqlite3, it uses %s", async (builtIn, better, used, warns) => {
  const { sqliteVersion, recordRisks } = await loadWith(builtIn, better);
  expect(sqliteVersion()).toBe(used);
  expect(recordRisks(tmpdir())).toEqual(warns ? [expect.stringContaining("WAL reset bug")] : []);
});

it.runIf(process.platform === "linux")("warns of a record on a network folder", async () => {
  const { recordRisks } = await loadWith("3.53.1");
  vi.mocked(statfsSync).mockReturnValueOnce({ ...statfsSync(tmpdir()), type: 0x6969 });
  expect(recordRisks(join(tmpdir(), "not", "made"))).toEqual([expect.stringContaining("(NFS)")]);
});
