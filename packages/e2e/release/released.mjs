// The last release, taken from git history, for the tests that hold today's awf to it.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { ROOT } from "../../../scripts/packaging/packages.mjs";

export const RELEASE = { version: "0.0.0", commit: "cc4631c425ffd604ecd94b7768d51c77f38193cc" };

/** The one that tsup builds with. */
export const esbuild = createRequire(createRequire(import.meta.url).resolve("tsup"))("esbuild");

/** The folder of the release's files. Nothing is installed in it. Treat it as read-only. */
export function releasedSource() {
  return cached("source", (folder) => extract(folder));
}

/** Each importable entry of each released package: `{ specifier, source, report }`. */
export function releasedEntries(root) {
  return fs.readdirSync(join(root, "packages")).flatMap((name) => {
    const folder = join(root, "packages", name);
    const { exports = {} } = JSON.parse(fs.readFileSync(join(folder, "package.json"), "utf8"));
    return Object.entries(exports).map(([path, target]) => ({
      specifier: join("@awf", name, path),
      // Both are absent for an entry that is a plain file, such as `@awf/wfa/wfa.cjs`.
      source: target.types && join(folder, target["@awf/source"]),
      report:
        target.types && join(root, "docs/api", `${join(name, path).replaceAll("/", ".")}.api.md`),
    }));
  });
}

/**
 * The path of the released `awf.js`, with the released `store-postgres` beside its package. All of
 * awf's own code is the release's, and its dependencies are today's. The live terminal view, the
 * web page's files, `wfa` and the sandbox are not built, so rehearse its runs.
 */
export async function releasedAwf() {
  const folder = await cached("built", async (draft) => {
    extract(draft, "packages");
    await bundle(draft, "cli", ["src/main.ts"]);
    await bundle(draft, "store-postgres", ["src/index.ts", "src/lease-thread.ts"]);
  });
  return join(folder, "packages/cli/bin/awf.js");
}

async function bundle(root, name, entryPoints) {
  const folder = join(root, "packages", name);
  const sources = releasedEntries(root).filter(({ source }) => source);
  await esbuild.build({
    absWorkingDir: folder,
    entryPoints,
    outdir: "dist",
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20",
    jsx: "automatic",
    tsconfigRaw: {},
    logLevel: "error",
    alias: Object.fromEntries(sources.map(({ specifier, source }) => [specifier, source])),
    external: ["ink", "jiti", "react", "yargs"],
    // Each package's own dependencies first, for their versions. Then any that pnpm has installed.
    nodePaths: [
      ...fs.readdirSync(join(ROOT, "packages")).map((each) => join("packages", each)),
      "node_modules/.pnpm",
    ].map((each) => join(ROOT, each, "node_modules")),
    banner: {
      js: 'import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);',
    },
  });
  // For what it loads at run time. Linked only now, so that no bundled `@awf/*` can be today's.
  fs.symlinkSync(join(ROOT, "packages", name, "node_modules"), join(folder, "node_modules"));
}

function extract(folder, ...paths) {
  let input;
  try {
    const options = { cwd: ROOT, maxBuffer: Infinity, stdio: "pipe" };
    input = execFileSync("git", ["archive", RELEASE.commit, ...paths], options);
  } catch (cause) {
    const advice = "These tests need a full clone: run `git fetch --unshallow`.";
    throw new Error(`The release ${RELEASE.commit} could not be read. ${advice}`, { cause });
  }
  execFileSync("tar", ["-x", "-C", folder], { input });
}

/** Makes a folder once for each state of this file. Tests that run side by side may race to it. */
async function cached(name, make) {
  const hash = createHash("sha256").update(fs.readFileSync(new URL(import.meta.url)));
  const key = hash.update(ROOT).digest("hex").slice(0, 12);
  const folder = join(ROOT, ".cache", "release", `${name}-${key}`);
  if (fs.existsSync(folder)) return folder;
  fs.mkdirSync(dirname(folder), { recursive: true });
  const draft = fs.mkdtempSync(`${folder}.`);
  try {
    await make(draft);
    fs.renameSync(draft, folder);
  } catch (error) {
    if (!fs.existsSync(folder)) throw error;
  } finally {
    fs.rmSync(draft, { recursive: true, force: true });
  }
  return folder;
}
