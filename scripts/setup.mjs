// Installs and builds the repository with nothing but Node and npm.
// The syntax is old on purpose: an old Node has to get as far as the version check.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const root = dirname(dirname(fileURLToPath(import.meta.url)));
const manifest = readJson(join(root, "package.json"));
const stampFile = join(root, "node_modules", ".awf-setup.json");
// Not a devDependency: pnpm may remake `node_modules`, and `pnpm turbo` cannot start a pnpm there.
const pnpmPrefix = join(root, ".cache", "pnpm");
const bins = [pnpmPrefix, root].map((folder) => join(folder, "node_modules", ".bin"));

const env = {
  ...process.env,
  PATH: [...bins, process.env.PATH].join(delimiter),
  TURBO_TELEMETRY_DISABLED: "1",
  npm_config_update_notifier: "false",
};
// `npm run --silent` hands this down, and it would hide why an install failed.
delete env.npm_config_loglevel;

checkNode();
fetchPnpm();
install();
build();

function checkNode() {
  const oldest = manifest.engines.node.replace(">=", "");
  if (process.versions.node.localeCompare(oldest, "en", { numeric: true }) >= 0) return;
  fail(
    `awf needs Node ${oldest} or later, and this is ${process.versions.node}. ` +
      "Install a newer one from https://nodejs.org and try again.",
  );
}

function fetchPnpm() {
  const pinned = manifest.packageManager.split("+")[0];
  const { version } = readJson(join(pnpmPrefix, "node_modules", "pnpm", "package.json"));
  if (pinned === `pnpm@${version}` && existsSync(join(bins[0], "pnpm"))) return;
  console.error(`Fetching ${pinned}.`);
  mkdirSync(pnpmPrefix, { recursive: true });
  const flags = ["--no-save", "--no-audit", "--no-fund", "--ignore-scripts"];
  run(`Fetching ${pinned}`, "npm", ["install", "--prefix", pnpmPrefix, ...flags, pinned], "pipe");
}

function install() {
  const last = readJson(stampFile);
  const stamp = { inputs: hashInstallInputs(), abi: process.versions.modules };
  if (last.inputs === stamp.inputs && last.abi === stamp.abi) return;

  const pnpm = (...args) => run(`pnpm ${args[0]}`, "pnpm", args);
  console.error("Installing dependencies. SQLite may have to compile, which takes two minutes.");
  pnpm("install", "--frozen-lockfile", "--prod=false", "--config.confirm-modules-purge=false");
  // Native addons fit only the Node that they were built for.
  if (last.abi && last.abi !== stamp.abi) pnpm("rebuild", "--recursive");
  writeFileSync(stampFile, JSON.stringify(stamp));
}

function hashInstallInputs() {
  const packages = readdirSync(join(root, "packages")).map((name) => join("packages", name));
  const manifests = [".", "examples", ...packages].map((folder) => join(folder, "package.json"));
  const hash = createHash("sha256");
  for (const file of ["pnpm-lock.yaml", "pnpm-workspace.yaml", ...manifests]) {
    if (existsSync(join(root, file))) hash.update(readFileSync(join(root, file)));
  }
  return hash.digest("hex");
}

function build() {
  run("The build", "turbo", ["run", "build", "--output-logs=errors-only"], "pipe");
}

/** Leaves stdout to the command that follows. With "pipe", output shows only on failure. */
function run(what, command, args, output = process.stderr) {
  const stdio = ["ignore", output, output];
  const result = spawnSync(command, args, { cwd: root, env, stdio, maxBuffer: Infinity });
  if (result.error) fail(`${what} failed: ${command} could not start (${result.error.code}).`);
  if (result.status === 0) return;
  for (const text of [result.stdout, result.stderr]) if (text) process.stderr.write(text);
  fail(`${what} failed, as shown above. Once that is fixed, run \`npm run setup\` again.`);
}

/** A missing or half-written file counts as empty. */
function readJson(path) {
  try {
    return JSON.parse(readFileSync(path, "utf8"));
  } catch {
    return {};
  }
}

function fail(message) {
  console.error(message);
  process.exit(1);
}
