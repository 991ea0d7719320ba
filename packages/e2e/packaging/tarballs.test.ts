import { readFileSync } from "node:fs";
import { checkPackage, createPackageFromTarballData } from "@arethetypeswrong/core";
import { execa } from "execa";
import { publint } from "publint";
import { formatMessage } from "publint/utils";
import { describe, expect, inject, test } from "vitest";
import { PACKAGES } from "../../../scripts/packaging/packages.mjs";
import { tarballOf } from "../../../scripts/packaging/tarballs.mjs";

/** The packages are ES modules, for the resolvers that read `exports`. */
const UNSUPPORTED = ["node10", "node16-cjs"];

describe.each(PACKAGES)("the tarball of $name", (each) => {
  const path = tarballOf(each, inject("tarballs"));
  const bytes = () => new Uint8Array(readFileSync(path));

  test("passes publint", async () => {
    const { messages, pkg } = await publint({
      pack: { tarball: bytes().buffer },
      level: "warning",
    });
    expect(messages.map((message) => formatMessage(message, pkg))).toEqual([]);
  });

  test("has types that resolve for each of its modules", async () => {
    const targets = Object.entries<string | object>(each.manifest.exports ?? {});
    // An export that is a bare path is a file to be run or served, and not imported.
    const entrypoints = targets.filter(([, to]) => typeof to !== "string").map(([name]) => name);
    const result = await checkPackage(createPackageFromTarballData(bytes()), { entrypoints });
    if (entrypoints.length > 0) expect(result.types).toEqual({ kind: "included" });
    const problems = (result.types ? result.problems : []).filter(
      (problem) => !UNSUPPORTED.includes(problem.resolutionKind ?? problem.resolutionOption),
    );
    expect(problems).toEqual([]);
  });

  test("has a README and the licence, and no tests", async () => {
    const { stdout: files } = await execa("tar", ["-tzf", path], { lines: true });
    expect(files).toEqual(expect.arrayContaining(["package/README.md", "package/LICENSE"]));
    const tests = files.filter((file) => /\.test\.|test-support|fixtures/.test(file));
    expect(tests.filter((file) => !file.startsWith("package/templates/"))).toEqual([]);
  });
});
