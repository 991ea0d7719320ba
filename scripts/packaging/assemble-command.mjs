// Installs the tarballs in `dist/`, which is all that an install from git gets. The root package
// cannot depend on them instead, since no registry has them.
import { mkdirSync, rmSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join } from "node:path";
import { execa } from "execa";
import { ROOT } from "./packages.mjs";
import { DEFAULT_PACKAGES, pack, tarballsIn } from "./tarballs.mjs";

const tarballs = join(ROOT, ".cache", "tarballs");
const dist = join(ROOT, "dist");
await pack(tarballs, DEFAULT_PACKAGES);
rmSync(dist, { recursive: true, force: true });
mkdirSync(dist);

const flags = ["--no-save", "--no-package-lock", "--no-audit", "--no-fund"];
// The optional dependency is better-sqlite3, which may take two minutes to compile.
if (isBuiltin("node:sqlite")) flags.push("--omit=optional");
await execa("npm", ["install", "--prefix", dist, ...flags, ...tarballsIn(tarballs)]);
