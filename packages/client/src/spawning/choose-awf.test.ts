import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, afterEach, expect, test, vi } from "vitest";
import { chooseAwf } from "./choose-awf.ts";
import { declareOwnAwf } from "./own-awf.ts";

const root = realpathSync(mkdtempSync(join(tmpdir(), "awf-choose-")));
afterAll(() => rmSync(root, { recursive: true }));
afterEach(() => vi.unstubAllEnvs());

const GONE = join(root, "gone");

function install(version: string): string {
  const folder = mkdtempSync(join(root, "awf-"));
  mkdirSync(join(folder, "bin"));
  const manifest = { version, bin: { awf: "./bin/awf.js" } };
  writeFileSync(join(folder, "package.json"), JSON.stringify(manifest));
  writeFileSync(join(folder, "bin/awf.js"), "");
  return join(folder, "bin/awf.js");
}

function choose(own: string, awf: string, node = process.execPath) {
  declareOwnAwf(own);
  return chooseAwf({ node, awf, path: "/recorded", variables: [] });
}

test.each([
  ["0.10.0", "0.9.0", "own"],
  ["0.9.0", "0.10.0", "recorded"],
  ["0.9.0", "0.9.0", "recorded"],
])("awf %s wakes a run of %s with the %s one", (ownVersion, recordedVersion, chosen) => {
  const awfs = { own: install(ownVersion), recorded: install(recordedVersion) };
  expect(choose(awfs.own, awfs.recorded).awf).toBe(awfs[chosen]);
});

test("a program with no awf of its own uses the recorded one, or else the one on its PATH", () => {
  const [recorded, other] = [install("0.1.0"), install("0.2.0")];
  const [linked, shims] = [mkdtempSync(join(root, "npm-")), mkdtempSync(join(root, "pnpm-"))];
  symlinkSync(other, join(linked, "awf"));
  writeFileSync(join(shims, "awf"), "#!/bin/sh\n");

  vi.stubEnv("PATH", linked);
  expect(choose(GONE, recorded, GONE)).toMatchObject({
    node: process.execPath,
    awf: recorded,
    path: `/recorded:${dirname(process.execPath)}`,
  });
  expect(choose(GONE, GONE)).toMatchObject({ node: process.execPath, awf: other });
  vi.stubEnv("PATH", shims);
  expect(choose(GONE, GONE)).toMatchObject({ node: "/usr/bin/env", awf: join(shims, "awf") });
  vi.stubEnv("PATH", root);
  expect(() => choose(GONE, GONE)).toThrow(`${GONE}, is gone`);
});
