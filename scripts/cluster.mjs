// Postgres, the Temporal dev server and two workers, on loopback, until Ctrl-C.
// Usage: npm run cluster [-- <project folder>]
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { AWF } from "./cluster/checkout.mjs";
import { findPrograms, howToGet, ROOT } from "./cluster/programs.mjs";
import { serve, startPostgres, startTemporal } from "./cluster/servers.mjs";

const [given] = process.argv.slice(2);
const project = given
  ? resolve(process.env.INIT_CWD ?? ".", given)
  : join(ROOT, "examples", "cluster");
const problems = [
  .../** @type {const} */ (["postgres", "temporal"]).flatMap((name) =>
    findPrograms(name) ? [] : [howToGet(name)],
  ),
  ...(existsSync(project) ? [] : [`There is no folder ${project}.`]),
];
if (problems.length > 0) {
  console.error(problems.join("\n"));
  process.exit(1);
}

const signals = ["SIGINT", "SIGTERM", "SIGHUP"];
for (const signal of signals) process.on(signal, () => {});
const stopped = Promise.race(signals.map((signal) => once(process, signal)));
const started = [];
try {
  // Detached, so that they outlast the workers, which hand their runs back as they stop.
  const postgres = await startPostgres({ detached: true });
  started.push(postgres);
  const temporal = await startTemporal({ detached: true });
  started.push(temporal);
  const variables = { DATABASE_URL: postgres.url, TEMPORAL_ADDRESS: temporal.address };
  for (const name of ["one", "two"]) started.push(await startWorker(name, variables));
  console.log(instructions(variables));
  await stopped;
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
for (const part of started.reverse()) await part.stop("SIGTERM");

/**
 * @param {string} name
 * @param {Record<string, string>} variables
 */
function startWorker(name, variables) {
  const options = { cwd: project, detached: true, env: { ...process.env, ...variables } };
  /** @param {string} text */
  const show = (text) => process.stderr.write(text.replace(/^(?=.)/gm, `[${name}] `));
  return serve(process.execPath, [AWF, "worker", "--name", name], options, "is ready", show);
}

/** @param {Record<string, string>} variables */
function instructions(variables) {
  /** @param {string} text */
  const word = (text) => `'${text.replaceAll("'", "'\\''")}'`;
  const bin = join(ROOT, "examples", "node_modules", ".bin");
  const commands = [
    `cd ${word(project)}`,
    ...Object.entries(variables).map(([name, value]) => `export ${name}=${value}`),
    `export PATH=${word(bin)}:"$PATH"`,
    ...(given
      ? ["awf run <file> --remote"]
      : [
          "awf run triage.ts --id 1 --remote --park --rehearse triage.rehearsal.ts",
          "awf reply 1 triager 'This week.'",
          "awf logs 1 --follow",
        ]),
  ];
  return [
    "",
    "The cluster is up. In another terminal:",
    "",
    ...commands.map((command) => `  ${command}`),
    "",
    "Ctrl-C stops it, and discards its record.",
  ].join("\n");
}
