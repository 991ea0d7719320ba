import { RecordedWork } from "./recorded-work.ts";
import { parseSite, siteIn } from "./sites.ts";

/** Watches one run from outside, and notices at once work that repeats or gets a wrong result. */
export class Referee {
  faults = [];
  recorded = new RecordedWork();
  /** The sites of the items of each `parallel` that the code has called. */
  items = new Set();
  /** By site where work broke: the items around it. An edit may since have dropped the site. */
  broken = new Map();
  /** The edits that the record may show traces of. */
  edits = [];
  /** Whether an upgrade or `onChange: "keep"` may have let the answer to an older prompt stand. */
  #keepsAnswers;
  #guesses;
  #watched;

  constructor({ keeps }) {
    this.#keepsAnswers = keeps;
    this.#guesses = keeps;
    this.watch();
  }

  /** Hears of each entry as it is stored. */
  stored(entry) {
    const asked = entry.type === "message" && entry.asks && siteIn(entry.text);
    if (asked) this.works(asked);
    const logged = entry.type === "log" && siteIn(entry.message);
    if (logged && this.recorded.results.has(logged)) this.faults.push(`${logged} was logged again`);
    this.#keepsAnswers ||= entry.type === "upgraded";
    this.#watched.entries.push(entry);
    this.#watched.covered.push(...this.recorded.add(entry).filter(({ kind }) => kind !== "log"));
  }

  /** A step's function was called, a turn reached its agent, or a question was put. */
  works(site) {
    this.#watched.worked.push(site);
    if (this.recorded.results.has(site)) this.faults.push(`${site} was repeated, with no rewind`);
  }

  /** The items around each failure that still counts, outermost first. */
  itemsAroundFailures() {
    const counts = ([site]) => this.recorded.results.get(site)?.ok === false;
    return [...this.broken].filter(counts).map(([, items]) => items);
  }

  /** The code was handed `value` where the work would give `own`. */
  handed(own, value, layout) {
    if (value === own) return;
    if (this.#keepsAnswers && isOutdated(value, layout)) return;
    // An edit to a cancelled item is no mismatch, since nothing came of the item.
    if (this.edits.length > 0 && this.recorded.results.get(siteIn(value))?.cancelled) return;
    const fault = `${own} was handed ${value}`;
    // `onChange: "keep"` takes a new prompt for a reworded one, until it finds the old one too.
    if (this.#guesses && this.edits.length > 0 && layout.isPrompted(siteIn(own)))
      this.#watched.guessed.push(fault);
    else this.faults.push(fault);
  }

  /**
   * The known limit in docs/guides/changing.md: an upgrade takes a turn added before the record's
   * last turn for its rewording. It is excused only if the upgrade marked that last turn `unsure`,
   * the code still has it unchanged, and an edit added or moved a turn.
   */
  isTurnAddedBeforeLast({ unsure = [] }, layout) {
    const isUnchanged = (site) =>
      layout.node(site) &&
      !this.edits.some(({ how, id }) => how === "reword" && id === parseSite(site).id);
    return (
      this.edits.some(
        ({ how, changesPrompts }) => changesPrompts && ["add", "move"].includes(how),
      ) && unsure.flatMap(({ id }) => this.recorded.siteOf(id) ?? []).some(isUnchanged)
    );
  }

  /**
   * Starts to watch an attempt, an upgrade or a dry run. The result has the `results`, `stages` and
   * `calls` that stood before it. Its other lists fill as it goes on: the `entries` that it stored, the
   * sites where it `worked`, the results that its rewinds `covered`, and the wrong answers that it
   * `guessed`, which are faults unless it ends held.
   */
  watch() {
    const { results, stages, calls } = this.recorded;
    const before = { results: new Map(results), stages: new Map(stages), calls: new Map(calls) };
    this.#watched = { ...before, entries: [], worked: [], covered: [], guessed: [] };
    return this.#watched;
  }
}

function isOutdated(answer, layout) {
  const [, site, wording] = /^<(.*)> wording (\d+)$/.exec(answer) ?? [];
  if (site === undefined) return false;
  const node = layout.node(site);
  return !node || (node.wording ?? 0) !== Number(wording);
}
