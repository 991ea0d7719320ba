import { createHash } from "node:crypto";
import { createRequire } from "node:module";
import { expect, test } from "vitest";

const { buildSync } = createRequire(createRequire(import.meta.url).resolve("tsup"))("esbuild");

/** All the code that makes or reads a snapshot, without its comments, its layout or its version. */
const code = buildSync({
  stdin: { contents: 'export * from "./save-snapshot.ts";', resolveDir: import.meta.dirname },
  external: ["./version.ts"],
  bundle: true,
  format: "esm",
  minifyWhitespace: true,
  write: false,
}).outputFiles[0].text;

test("the version follows the code: after a change, run `npx vitest run snapshots/version -u`", async () => {
  const version = createHash("sha256").update(code).digest("hex").slice(0, 16);
  await expect(
    `/** A hash of the code that folds entries, so no other code trusts its snapshots. Its test writes it. */
export const SNAPSHOT_VERSION = "${version}";
`,
  ).toMatchFileSnapshot("version.ts");
});

test("no folded data is in a #private field, which a snapshot would leave out", () => {
  const fields = [...code.matchAll(/(?<=[{};])(#\w+)[=;]/g)].map(([, name]) => name);
  // `GrowingSet` packs its own, no `RewindPlan` is kept, and a constructor sets the others.
  expect(fields.sort()).toEqual([
    "#apply",
    "#packed",
    "#places",
    "#reopenedAround",
    "#steps",
    "#steps",
  ]);
});
