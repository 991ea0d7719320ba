// Measures awf beside its peers and the machine's floors, and prints the figures as Markdown.
import { chmodSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { startPostgres, startTemporal } from "../cluster/servers.mjs";
import { BESIDE_PEERS } from "./catalogue.mjs";
import { findMissing, preparePeers } from "./needs.mjs";
import { readOptions } from "./options.mjs";
import { call, here, messageOf } from "./processes.mjs";
import { heading, table } from "./tables.mjs";

/** @import { Context, Measure } from "./catalogue.mjs" */
/** @import { Row } from "./report.mjs" */

const options = readOptions();
const peerNode = findPeerNode();

// Not /tmp, which may be in memory, where a sync costs nothing.
const scratch = realpathSync(mkdtempSync("/var/tmp/awf-bench-"));
// Under root, Postgres runs as another user, who has to reach its own folder in there.
chmodSync(scratch, 0o711);
process.on("exit", () => {
  if (options.keep) console.error(`Kept ${scratch}.`);
  else rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
});
// Ctrl-C reaches the measure too, which stops what it started before this goes on.
let interrupted = false;
process.on("SIGINT", () => {
  interrupted = true;
});
// By `exit`, so that the servers stop and the scratch folder goes.
process.on("SIGTERM", () => process.exit(143));

console.log(heading({ peers: peerNode !== undefined }));
// Each topic is printed as it ends, so that an interrupted run keeps its figures.
for (const topic of new Set(options.measures.map((measure) => measure.topic))) {
  const peers = topic === BESIDE_PEERS && peerNode !== undefined;
  const node = peers ? peerNode : options.node;
  const rows = [];
  for (const measure of options.measures.filter((each) => each.topic === topic)) {
    rows.push(...(await rowsOf(measure, node, peers)));
    if (interrupted) process.exit(130);
  }
  console.log(`\n${table(topic, node, rows)}`);
}
console.error(`In all: ${Math.round(process.uptime())} s`);

/** The Node on which the peers are ready to run, if they are wanted and can be had. */
function findPeerNode() {
  if (!options.peers || !options.measures.some(({ topic }) => topic === BESIDE_PEERS))
    return undefined;
  try {
    return preparePeers(options.peerNode);
  } catch (error) {
    console.error(`The peers are left out. ${messageOf(error)}`);
    process.exitCode = 1;
    return undefined;
  }
}

/**
 * A measure that cannot be taken says why, and gets a row that says so.
 * @param {Measure} measure
 * @param {string} node
 * @param {boolean} peers
 * @returns {Promise<Row[]>}
 */
async function rowsOf(measure, node, peers) {
  const started = Date.now();
  let problem = findMissing(measure);
  try {
    if (problem === undefined) {
      const rows = await take(measure, node, peers);
      console.error(`${measure.name}: ${Math.round((Date.now() - started) / 1000)} s`);
      return rows;
    }
  } catch (error) {
    problem = messageOf(error);
  }
  if (!interrupted) console.error(`${measure.name}: ${problem}`);
  process.exitCode = 1;
  return [{ measure: measure.about, failed: true }];
}

/**
 * Each measure has a process of its own, so that none inherits another's heap or compiled code.
 * @param {Measure} measure
 * @param {string} node
 * @param {boolean} peers
 * @returns {Promise<Row[]>}
 */
async function take({ name, needs = [] }, node, peers) {
  const folder = mkdtempSync(join(scratch, `${name}-`));
  // Nothing else is inherited: NODE_EXTRA_CA_CERTS alone can triple Node's start.
  const env = {
    PATH: [dirname(node), process.env.PATH].join(delimiter),
    CHROMIUM: process.env.CHROMIUM,
    HOME: folder,
    AWF_HOME: join(folder, "awf"),
    AWF_KEEP_AWAKE: "0",
    TMPDIR: folder,
    LANG: "C.UTF-8",
    MASTRA_TELEMETRY_DISABLED: "1",
    LANGSMITH_TRACING: "false",
  };
  let postgres;
  let temporal;
  try {
    if (peers || needs.includes("postgres")) postgres = await startPostgres({ parent: scratch });
    if (needs.includes("temporal")) temporal = await startTemporal();
    /** @type {Context} */
    const context = {
      folder,
      peers,
      postgres: postgres?.url ?? "",
      temporal: temporal?.address ?? "",
    };
    const rows = await call(here(`measures/${name}.mjs`), "measure", [context], { node, env });
    return /** @type {Row[]} */ (rows);
  } finally {
    await Promise.all([postgres?.stop(), temporal?.stop()]);
  }
}
