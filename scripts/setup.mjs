// Installs and builds the repository with nothing but Node and npm.
// With `--prepare` it builds only `awf`, into `dist/`, which is what an install from git gets.
// The syntax is old on purpose: an old Node has to get as far as the version check.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const root = dirname(dirname(fileURLToPath(import.meta.url)));
const manifest = /** @type {{ engines: { node: string }, packageManager: string }} */ (
  readJson(join(root, "package.json"))
);
const stampFile = join(root, "node_modules", ".awf-setup.json");
// Not a devDependency: pnpm may remake `node_modules`, and `pnpm turbo` cannot start a pnpm there.
const pnpmPrefix = join(root, ".cache", "pnpm");
const bins = [pnpmPrefix, root].map((folder) => join(folder, "node_modules", ".bin"));

/** @type {NodeJS.ProcessEnv} */
const env = {
  ...process.env,
  PATH: [...bins, process.env.PATH].join(delimiter),
  TURBO_TELEMETRY_DISABLED: "1",
  npm_config_update_notifier: "false",
};
// `npm run --silent` hands this down, and it would hide why an install failed.
delete env.npm_config_loglevel;
// These describe the install that ran `prepare`, and not the ones below.
for (const name of ["force", "global", "location", "omit"]) delete env[`npm_config_${name}`];

checkNode();
if (!process.argv.includes("--prepare")) {
  fetchPnpm();
  install();
  build();
} else if (needsPreparing()) {
  fetchPnpm();
  installForCommand();
  build("--filter=@awf/cli");
  console.error("Assembling awf.");
  run("Assembling awf", process.execPath, ["scripts/packaging/assemble-command.mjs"]);
}

function checkNode() {
  const oldest = manifest.engines.node.replace(">=", "");
  if (process.versions.node.localeCompare(oldest, "en", { numeric: true }) >= 0) return;
  fail(
    `awf needs Node ${oldest} or later, and this is ${process.versions.node}. ` +
      "Install a newer one from https://nodejs.org and try again.",
  );
}

function needsPreparing() {
  const { npm_execpath: manager = "", _PACOTE_NO_PREPARE_: inClone, INIT_CWD } = process.env;
  // pnpm runs `prepare` after each install of the workspace. npm runs it once as it installs in
  // its clone, and again to pack that.
  return !basename(manager).startsWith("pnpm") && !(inClone && INIT_CWD === process.cwd());
}

function fetchPnpm() {
  const pinned = /** @type {string} */ (manifest.packageManager.split("+")[0]);
  const { version } = readJson(join(pnpmPrefix, "node_modules", "pnpm", "package.json"));
  if (pinned === `pnpm@${version}` && existsSync(join(pnpmPrefix, "node_modules", ".bin", "pnpm")))
    return;
  console.error(`Fetching ${pinned}.`);
  mkdirSync(pnpmPrefix, { recursive: true });
  const flags = ["--no-save", "--no-audit", "--no-fund", "--ignore-scripts"];
  run(`Fetching ${pinned}`, "npm", ["install", "--prefix", pnpmPrefix, ...flags, pinned]);
}

function install() {
  const last = readJson(stampFile);
  const stamp = { inputs: hashInstallInputs(), abi: process.versions.modules };
  if (last.inputs === stamp.inputs && last.abi === stamp.abi) return;

  console.error("Installing dependencies. SQLite may have to compile, which takes two minutes.");
  pnpmInstall();
  // Native addons fit only the Node that they were built for.
  if (last.abi && last.abi !== stamp.abi) {
    console.error("Compiling native addons for this Node.");
    pnpm("rebuild", "--recursive");
  }
  writeFileSync(stampFile, JSON.stringify(stamp));
}

/** Leaves out the harnesses and the examples' dependencies, and compiles nothing. */
function installForCommand() {
  const inputs = hashInstallInputs();
  if (readJson(stampFile).inputs === inputs) return;
  console.error("Installing dependencies.");
  pnpmInstall("--filter=@awf/cli...", "--filter={.}", "--ignore-scripts");
  // Built for no Node, so that a later setup installs the rest and runs the skipped builds.
  writeFileSync(stampFile, JSON.stringify({ inputs, abi: "none" }));
}

/** @param {string[]} flags */
function pnpmInstall(...flags) {
  const always = ["--frozen-lockfile", "--prod=false", "--config.confirm-modules-purge=false"];
  pnpm("install", ...always, ...flags);
}

/** @param {string[]} args */
function pnpm(...args) {
  run(`pnpm ${args[0]}`, "pnpm", args);
}

function hashInstallInputs() {
  const packages = readdirSync(join(root, "packages")).map((name) => join("packages", name));
  const manifests = [".", "examples", "examples/slack-bot", "scripts/harnesses", ...packages].map(
    (folder) => join(folder, "package.json"),
  );
  const hash = createHash("sha256");
  for (const file of ["pnpm-lock.yaml", "pnpm-workspace.yaml", ...manifests]) {
    if (existsSync(join(root, file))) hash.update(readFileSync(join(root, file)));
  }
  return hash.digest("hex");
}

/** @param {string[]} flags */
function build(...flags) {
  console.error("Building awf.");
  run("The build", "turbo", ["run", "build", "--output-logs=errors-only", ...flags]);
}

/**
 * Shows the output only on a failure, and then on stderr: stdout is for the command that follows.
 * @param {string} what
 * @param {string} command
 * @param {string[]} args
 */
function run(what, command, args) {
  /** @type {import("node:child_process").StdioOptions} */
  const stdio = ["ignore", "pipe", "pipe"];
  const result = spawnSync(command, args, { cwd: root, env, stdio, maxBuffer: Infinity });
  const error = /** @type {NodeJS.ErrnoException | undefined} */ (result.error);
  if (error) fail(`${what} failed: ${command} could not start (${error.code}).`);
  if (result.status === 0) return;
  for (const text of [result.stdout, result.stderr]) if (text) process.stderr.write(text);
  fail(`${what} failed, as shown above. Once that is fixed, run \`npm run setup\` again.`);
}

/**
 * A missing or half-written file counts as empty.
 * @param {string} path
 * @returns {{ version?: string, inputs?: string, abi?: string }}
 */
function readJson(path) {
  try {
    return JSON.parse(readFileSync(path, "utf8"));
  } catch {
    return {};
  }
}

/**
 * @param {string} message
 * @returns {never}
 */
function fail(message) {
  console.error(message);
  process.exit(1);
}
