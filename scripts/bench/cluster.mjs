// Runs a second with one worker and with two. Each run asks a question, parks, and is woken to
// complete. Prints one line of JSON. Usage: node scripts/bench/cluster.mjs [runs]
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { AWF, linkClusterPackages } from "../cluster/checkout.mjs";
import { ASKING_WORKFLOW, askAndAnswer } from "../cluster/load.mjs";
import { serve, startPostgres, startTemporal } from "../cluster/servers.mjs";

/** One attempt at a time, so that a second worker has a core to use on a small machine. */
const CONCURRENCY = 1;
const WARM_UP_RUNS = 4;

const runs = Number(process.argv[2] ?? 40);
if (!Number.isInteger(runs) || runs < 1) throw new Error("Give a number of runs from 1.");
const cwd = realpathSync(mkdtempSync(join(tmpdir(), "awf-bench-")));
process.env.AWF_HOME = join(cwd, "home");
// It slows each start of Node several times over.
delete process.env.NODE_EXTRA_CA_CERTS;

// Exiting stops the servers, and dying of the signal would not.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

const started = [];
try {
  const postgres = await startPostgres();
  started.push(postgres);
  const temporal = await startTemporal();
  started.push(temporal);
  writeProject(postgres.url, temporal.address);

  const rates = [];
  for (const name of ["one", "two"]) {
    const words = [AWF, "worker", "--name", name, "--concurrency", String(CONCURRENCY)];
    started.push(await serve(process.execPath, words, { cwd }, "is ready"));
    await askAndAnswer(cwd, refs(`warm-${name}`, WARM_UP_RUNS));
    const start = performance.now();
    await askAndAnswer(cwd, refs(name, runs));
    rates.push(Number((runs / ((performance.now() - start) / 1000)).toFixed(2)));
  }
  const [oneWorker, twoWorkers] = rates;
  const machine = { cores: availableParallelism(), node: process.version };
  const runsPerSecond = { oneWorker, twoWorkers };
  console.log(JSON.stringify({ runsPerSecond, runs, concurrency: CONCURRENCY, ...machine }));
} finally {
  for (const part of started.reverse()) await part.stop("SIGTERM");
  rmSync(cwd, { recursive: true, force: true });
}

function refs(prefix, count) {
  return Array.from({ length: count }, (_, n) => `asking/${prefix}-${n}`);
}

function writeProject(url, address) {
  linkClusterPackages(cwd);
  writeFileSync(join(cwd, "asking.ts"), ASKING_WORKFLOW);
  writeFileSync(
    join(cwd, "awf.config.ts"),
    `import { postgres } from "@awf/store-postgres";
import { temporal } from "@awf/temporal";
export default { store: postgres({ url: "${url}" }), scheduler: temporal({ address: "${address}" }) };
`,
  );
}
