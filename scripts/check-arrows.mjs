// Checks which package may import which. Usage: node scripts/check-arrows.mjs [repository]
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { dirname, join, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { findImports } from "./find-imports.mjs";

/** @import { Import } from "./find-imports.mjs" */
/** @typedef {ReturnType<typeof readPackage>} Package */

/** @type {Map<string, string[]>} */
const ARROWS = new Map(
  Object.entries({
    core: [],
    files: [],
    git: ["core", "files"],
    workflow: ["core"],
    harness: ["core", "files"],
    "harness-acp": ["harness"],
    "harness-claude": ["harness"],
    "harness-codex": ["harness"],
    "harness-cursor": ["harness"],
    "harness-pi": ["harness"],
    "store-postgres": ["core"],
    "store-sqlite": ["core", "files"],
    sandbox: ["core", "files", "git", "harness"],
    wfa: ["core", "files"],
    engine: ["core", "files", "git", "workflow", "harness", "wfa"],
    client: ["core", "files", "git", "store-sqlite"],
    "scripted-model": [],
    testing: ["engine", "core", "files", "workflow", "harness", "wfa"],
    runner: [
      ...["core", "files", "workflow", "engine", "client", "testing", "sandbox", "wfa"],
      ...["harness", "harness-claude", "harness-codex", "harness-cursor", "harness-pi"],
    ],
    web: ["client", "runner"],
    temporal: ["core"],
  }),
);
ARROWS.set("cli", [...ARROWS.keys()]);
ARROWS.set("e2e", [...ARROWS.keys()]);

/** All that `core` may use of Node: two modules that do no I/O, in the file that encodes snapshots. */
const CODEC = { file: join("src", "snapshots", "bytes.ts"), modules: ["node:v8", "node:zlib"] };

const SOURCE = /\.[cm]?[jt]sx?$/;
const TEST = /\.test(-d)?\.\w+$|(^|\/)(test-support|fixtures)\//;

const root = resolve(process.argv[2] ?? fileURLToPath(new URL("..", import.meta.url)));
const packages = readdirSync(join(root, "packages"))
  .filter((name) => existsSync(join(root, "packages", name, "package.json")))
  .map(readPackage);
const problems = [...packages.flatMap(checkPackage), ...findCycles(packages)];

for (const problem of problems) console.error(problem);
if (problems.length > 0) process.exitCode = 1;
else console.log(`The arrows between ${packages.length} packages hold.`);

/** @param {string} name */
function readPackage(name) {
  const folder = join(root, "packages", name);
  const manifest = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const { dependencies, optionalDependencies, peerDependencies, devDependencies } = manifest;
  const runtime = Object.keys({ ...dependencies, ...optionalDependencies, ...peerDependencies });
  const source = join(folder, "src");
  const imports = (
    existsSync(source) ? readdirSync(source, { recursive: true, encoding: "utf8" }) : []
  )
    .filter((file) => SOURCE.test(file) && !TEST.test(file))
    .flatMap((file) => findImports(join(source, file)));
  return { name, folder, runtime, development: Object.keys(devDependencies ?? {}), imports };
}

/** @param {Package} pkg */
function checkPackage(pkg) {
  const at = `packages/${pkg.name}/package.json`;
  if (!ARROWS.has(pkg.name)) {
    return [`${at}: unknown package. Add it to the table in scripts/check-arrows.mjs.`];
  }
  return [
    ...pkg.runtime.map((dependency) => [at, checkArrow(pkg.name, dependency)]),
    ...pkg.imports.map((it) => [`${relative(root, it.file)}:${it.line}`, checkImport(pkg, it)]),
  ].flatMap(([place, problem]) => (problem ? [`${place}: ${problem}`] : []));
}

/**
 * @param {Package} pkg
 * @param {Import} found
 */
function checkImport({ name, folder }, { file, specifier }) {
  if (specifier.startsWith(".") || specifier.startsWith("/")) {
    if (resolve(dirname(file), specifier).startsWith(folder + sep)) return undefined;
    return `${specifier} is outside the package. Import another package by its name.`;
  }
  if (specifier.startsWith("node:") || isBuiltin(specifier)) {
    const isCodec = file === join(folder, CODEC.file) && CODEC.modules.includes(specifier);
    return name === "core" && !isCodec
      ? `core is pure, and may not import ${specifier}.`
      : undefined;
  }
  return checkArrow(name, specifier);
}

/**
 * @param {string} name
 * @param {string} specifier
 */
function checkArrow(name, specifier) {
  const target = packageOf(specifier);
  const allowed = ARROWS.get(name) ?? [];
  if (target === undefined || target === name || allowed.includes(target)) return undefined;
  return `${name} may not import ${target}. It may import: ${allowed.join(", ") || "none"}.`;
}

/** @param {string} specifier */
function packageOf(specifier) {
  return /^@awf\/([^/]+)/.exec(specifier)?.[1];
}

/**
 * Counts development dependencies too: a cycle through them leaves no order to build in.
 * @param {Package[]} all
 */
function findCycles(all) {
  const edges = new Map(
    all.map(({ name, runtime, development, imports }) => {
      const specifiers = [...runtime, ...development, ...imports.map((it) => it.specifier)];
      return [
        name,
        new Set(specifiers.flatMap((it) => packageOf(it) ?? []).filter((it) => it !== name)),
      ];
    }),
  );
  /** @type {string[]} */
  const cycles = [];
  /** @type {Set<string>} */
  const done = new Set();
  /** @type {(name: string, path: string[]) => void} */
  const visit = (name, path) => {
    if (path.includes(name)) {
      cycles.push(`cycle: ${[...path.slice(path.indexOf(name)), name].join(" -> ")}`);
    } else if (!done.has(name)) {
      for (const next of edges.get(name) ?? []) visit(next, [...path, name]);
      done.add(name);
    }
  };
  for (const name of edges.keys()) visit(name, []);
  return cycles;
}
