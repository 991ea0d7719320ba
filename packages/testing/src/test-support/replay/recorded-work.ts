import { siteIn, siteNamed } from "./sites.ts";

/**
 * Which sites have a result in the record, read from the raw entries. It shares no code with
 * core's index of steps, so that a fault there cannot hide itself.
 */
export class RecordedWork {
  /** By site: `{ id, kind, ok, cancelled }`. `id` is the step's, and `cancelled` its item's. */
  results = new Map();
  /** By stage: whether it has finished. */
  stages = new Map();
  /** By site: the name in the record of each stage and call. */
  names = new Map();
  /** By site: whether each call has returned. */
  calls = new Map();
  /** The stages that a rewind has reopened, and that have not ended since. */
  reopened = new Set();
  /** By agent or question: the work that it has under way. */
  #open = new Map();

  /** Gives the results that `entry` makes stop counting, each with its site. */
  add(entry) {
    const { type } = entry;
    if (type === "step-ended" && /(^|\/)step:[^/]*$/.test(entry.step)) {
      const site = siteIn(entry.value ?? entry.error.message);
      if (site) this.results.set(site, { id: entry.step, kind: "step", ok: !entry.error });
    } else if (type === "log" && entry.step && siteIn(entry.message)) {
      this.results.set(siteIn(entry.message), { id: entry.step, kind: "log", ok: true });
    } else if (type === "operation-started" && entry.task) {
      const { step: id, prompt } = entry.task;
      this.#open.set(entry.agent, { site: siteIn(prompt), id, kind: "turn" });
    } else if (type === "message" && entry.asks?.task) {
      const { step: id } = entry.asks.task;
      this.#open.set(entry.id, { site: siteIn(entry.text), id, kind: "question" });
    } else if (type === "result-accepted") this.#close(entry.agent, true);
    else if (type === "message" && entry.answers) this.#close(entry.answers, true);
    else if (type === "operation-ended" && !entry.withScope) this.#close(entry.agent, false);
    else if (type === "stage-started") this.#start(this.stages, entry.stage);
    else if (type === "call-started") this.#start(this.calls, entry.child);
    else if (type === "call-ended") this.calls.set(siteNamed(entry.child), entry.result.ok);
    else if (type === "stage-ended") this.#endStage(entry);
    else if (type === "item-ended" && entry.cancelled) this.#cancel(entry.branch);
    else if (type === "upgraded") this.#rename(entry.renamed ?? {});
    else if (type === "step-kept" && entry.as)
      this.#rename({ [entry.step]: entry.as, [entry.as]: entry.step });
    return type === "rewound" ? this.#rewind(entry) : [];
  }

  /** The site of the step with this id, whether it has a result or is under way. */
  siteOf(id) {
    const done = [...this.results].map(([site, result]) => ({ ...result, site }));
    return [...done, ...this.#open.values()].find((work) => work.id === id)?.site;
  }

  #close(key, ok) {
    const { site, ...work } = this.#open.get(key) ?? {};
    if (site) this.results.set(site, { ...work, ok });
    this.#open.delete(key);
  }

  #start(finished, name) {
    finished.set(siteNamed(name), false);
    this.names.set(siteNamed(name), name);
  }

  #endStage({ stage, result }) {
    this.stages.set(siteNamed(stage), result.ok);
    this.reopened.delete(siteNamed(stage));
  }

  #cancel(item) {
    for (const result of this.results.values()) result.cancelled ||= result.id.startsWith(item);
  }

  #rename(renamed) {
    for (const work of [...this.results.values(), ...this.#open.values()])
      work.id = renamed[work.id] ?? work.id;
  }

  #rewind({ steps: ids, reopened = [] }) {
    const covered = [...this.results].filter(([, { id }]) => ids.includes(id));
    for (const [site] of covered) this.results.delete(site);
    for (const [key, { id }] of this.#open) if (ids.includes(id)) this.#open.delete(key);
    for (const stage of this.stages.keys()) {
      const id = `stage:${encodeURIComponent(this.names.get(stage))}/`;
      if (ids.includes(id)) this.stages.delete(stage);
      else if (reopened.includes(id)) {
        this.stages.set(stage, false);
        this.reopened.add(stage);
      }
    }
    return covered.map(([site, result]) => ({ site, ...result }));
  }
}
