/**
 * @typedef {object} Entry
 * @property {string} about
 * @property {("postgres" | "temporal" | "chromium" | "linux")[]} [needs]
 */

/**
 * What each file of `measures/` exports as `measure` is given this, and returns its rows.
 * @typedef {object} Context
 * @property {string} folder Empty, and on a disk.
 * @property {boolean} peers Whether to time the peers.
 * @property {string} postgres A new server's URL, if the measure needs one or times the peers.
 * @property {string} temporal A new server's address, if the measure needs one.
 */

/** The topic whose measures time the peers too, and so run on their Node. */
export const BESIDE_PEERS = "Beside other engines";

/**
 * The tables, by title, and the measures in each. A measure's name is that of its file.
 * @type {Record<string, Record<string, Entry>>}
 */
export const TOPICS = {
  "Starting a command": {
    run: { about: "awf run of one stage" },
    reply: { about: "awf reply and awf inbox --open" },
    wfa: { about: "one wfa call" },
  },
  "Recording work and taking turns": {
    stages: { about: "stages a second, against bare commits" },
    "warm-turn": { about: "a turn on the real claude and codex" },
    "parked-reply": { about: "from awf reply on a parked run to the model" },
    checkpoint: { about: "a checkpoint of 20,000 files" },
    drill: { about: "awf drill of the backlog template" },
    cluster: { about: "two workers on Postgres and Temporal", needs: ["postgres", "temporal"] },
  },
  [BESIDE_PEERS]: {
    "peer-commands": { about: "a process that runs a step, or answers" },
    "peer-stages": { about: "stages a second, one after another" },
    parallel: { about: "steps a second, 100 at once" },
    dispatch: { about: "from a reply to the next turn" },
    listing: { about: "1,000 open questions" },
  },
  "Many runs": {
    "many-runs": { about: "commands on 10,000 runs against 10" },
    "busy-report": { about: "awf report on 10,000 runs of one day against 10" },
    "runs-page": { about: "the runs page on 10,000 runs against 10", needs: ["chromium"] },
    report: { about: "queries on 10,000 runs against 10, in each store", needs: ["postgres"] },
  },
  "Long runs": {
    growth: { about: "ten times the turns, messages or stages" },
    age: { about: "a wake and awf reply after 10,000 events against 10" },
    "long-run-page": { about: "the page of a run of 2,000 turns", needs: ["chromium"] },
  },
  "Memory and idle cost": {
    memory: { about: "a waiting run, and a parked one" },
    service: { about: "the idle service, watching 20 projects", needs: ["linux"] },
    flood: { about: "a harness that prints 500 MB" },
    "command-output": { about: "a command that prints 500 MB" },
  },
};

export const MEASURES = Object.entries(TOPICS).flatMap(([topic, measures]) =>
  Object.entries(measures).map(([name, entry]) => ({ name, topic, ...entry })),
);

/** @typedef {(typeof MEASURES)[number]} Measure */
