// Measures awf beside its peers and the machine's floors, and prints the figures as Markdown.
import { chmodSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { newerNode } from "../newer-node.mjs";
import { installPeers } from "./install-peers.mjs";
import { findPostgres } from "./postgres.mjs";
import { call, here } from "./processes.mjs";
import { heading, table } from "./report.mjs";

/** In the order of the table. Each is a file in `measures/`. */
const MEASURES = {
  wfa: { about: "one wfa call" },
  reply: { about: "awf reply and awf inbox --open", peers: true },
  run: { about: "awf run of one stage", peers: true },
  stages: { about: "recorded stages a second", peers: true },
  dispatch: { about: "from a reply to the next turn", peers: true },
  "parked-reply": { about: "from awf reply on a parked run to the model's request" },
  "warm-turn": { about: "a turn on the real claude and codex" },
  listing: { about: "1,000 open questions", peers: true },
  "many-runs": { about: "commands on 10,000 runs against 10" },
  report: { about: "the report and the list on 10,000 runs against 10, in each store" },
  "busy-report": { about: "awf report on 10,000 runs of one day against 10" },
  growth: { about: "ten times the turns, messages or stages" },
  "long-run-page": { about: "the page of a run of 2,000 turns, in Chromium" },
  checkpoint: { about: "a checkpoint of 20,000 files" },
  drill: { about: "awf drill of the backlog template" },
  memory: { about: "a waiting run, and a parked one" },
  service: { about: "the idle service, on Linux" },
  flood: { about: "a harness that prints 500 MB" },
  "command-output": { about: "a command that prints 500 MB" },
  cluster: { about: "many workers on Postgres and Temporal" },
};

const USAGE = `Usage: npm run bench -- [--only NAME]... [--no-peers] [--node PATH] [--keep]

  --only NAME   Take this measure alone. Repeat it, or separate names with commas.
  --no-peers    Neither install nor measure LangGraph, Mastra and DBOS.
  --node PATH   Measure on this Node, in place of the one that runs this.
  --keep        Leave the scratch folder, with its records, to profile on.

${Object.entries(MEASURES)
  .map(([name, { about }]) => `  ${name.padEnd(14)}  ${about}`)
  .join("\n")}`;

const options = readOptions();
const peers = !options["no-peers"] && options.names.some((name) => MEASURES[name].peers);
const { node, postgres } = prepare();

// Not /tmp, which may be in memory, where a sync costs nothing.
const scratch = realpathSync(mkdtempSync("/var/tmp/awf-bench-"));
process.on("exit", () => {
  if (options.keep) console.error(`Kept ${scratch}.`);
  else rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
});
// Ctrl-C reaches the measure too, which stops what it started before this goes on.
let interrupted = false;
process.on("SIGINT", () => {
  interrupted = true;
});

const about = heading({ node, postgres });
const rows = [];
for (const name of options.names) {
  rows.push(...(await take(name)));
  if (interrupted) process.exit(130);
}
console.log(`${about}\n\n${table(rows)}`);

/** Each measure has a process of its own, so that none inherits another's heap or compiled code. */
async function take(name) {
  const folder = mkdtempSync(join(scratch, `${name}-`));
  // Under root, Postgres runs as another user, who has to reach its own folder in there.
  for (const path of [scratch, folder]) chmodSync(path, 0o711);
  // Nothing else is inherited: NODE_EXTRA_CA_CERTS alone can triple Node's start.
  const env = {
    PATH: [dirname(node), process.env.PATH].join(delimiter),
    HOME: folder,
    AWF_HOME: join(folder, "awf"),
    AWF_KEEP_AWAKE: "0",
    TMPDIR: folder,
    LANG: "C.UTF-8",
    MASTRA_TELEMETRY_DISABLED: "1",
    LANGSMITH_TRACING: "false",
  };
  const started = Date.now();
  process.stderr.write(`${name}: `);
  try {
    const context = { folder, postgres, peers };
    return await call(here(`measures/${name}.mjs`), "measure", [context], { node, env });
  } catch (error) {
    console.error(error.message);
    process.exitCode = 1;
    return [{ measure: MEASURES[name].about, failed: true }];
  } finally {
    console.error(`${Math.round((Date.now() - started) / 1000)} s`);
  }
}

function prepare() {
  try {
    const postgres = peers ? findPostgres() : undefined;
    // Mastra needs Node 22.
    const node = options.node ? realpathSync(resolve(options.node)) : newerNode();
    if (!options.node && node !== process.execPath) {
      console.error(
        "! conda-forge's Node starts slowly, which flatters each ratio to bare Node. Give --node a build from nodejs.org.",
      );
    }
    if (peers) installPeers(node);
    return { node, postgres };
  } catch (error) {
    console.error(error.message);
    process.exit(1);
  }
}

function readOptions() {
  try {
    const { values } = parseArgs({
      options: {
        only: { type: "string", multiple: true },
        "no-peers": { type: "boolean" },
        node: { type: "string" },
        keep: { type: "boolean" },
        help: { type: "boolean", short: "h" },
      },
    });
    if (values.help) {
      console.log(USAGE);
      process.exit(0);
    }
    const names = values.only?.flatMap((list) => list.split(",")) ?? Object.keys(MEASURES);
    const unknown = names.find((name) => !Object.hasOwn(MEASURES, name));
    if (unknown !== undefined) throw new Error(`There is no measure "${unknown}".`);
    return { ...values, names };
  } catch (error) {
    console.error(`${error.message}\n\n${USAGE}`);
    process.exit(2);
  }
}
