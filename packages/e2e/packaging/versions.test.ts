import { cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, inject, test } from "vitest";
import { PACKAGES, ROOT } from "../../../scripts/packaging/packages.mjs";

test("the changesets raise every package to one version, and to 1.0 only if one says so", async () => {
  const cwd = join(inject("scratch"), "release");
  const manifests = PACKAGES.map(({ name }) => `packages/${name}/package.json`);
  for (const path of [".changeset", "package.json", "pnpm-workspace.yaml", ...manifests]) {
    cpSync(join(ROOT, path), join(cwd, path), { recursive: true });
  }
  symlinkSync(join(ROOT, "node_modules"), join(cwd, "node_modules"));
  // So that there is something to release, even just after a release.
  writeFileSync(join(cwd, ".changeset/one-more.md"), '---\n"@awf/core": patch\n---\n\nA fix.\n');
  const asked = await execa({ cwd, reject: false })`grep -rqE ${": major$"} .changeset`;

  await execa({ cwd })`node_modules/.bin/changeset version`;

  const before = PACKAGES[0].manifest.version;
  const after = manifests.map((path) => JSON.parse(readFileSync(join(cwd, path), "utf8")).version);
  expect([...new Set(after)]).toEqual([expect.not.stringContaining(before)]);
  // A narrow peer range on another of ours would raise the major version unasked.
  expect(Number.parseInt(after[0], 10) - Number.parseInt(before, 10)).toBe(asked.failed ? 0 : 1);
});
