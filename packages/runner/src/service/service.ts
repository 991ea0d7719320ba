import { existsSync } from "node:fs";
import {
  type AwfCommand,
  canonical,
  countWorking,
  type News,
  type ServiceStatus,
  type Variables,
} from "@awf/client/internal/service";
import type { RecordLocation, Recurring, ServiceLog } from "./jobs.ts";
import { WatchedRecord } from "./watched-record.ts";

const KINDS: readonly Recurring[] = ["wake", "schedule", "notify"];
/** The limit is for each kind of job, so that notifications which hang never delay a wake. */
const JOBS_AT_ONCE = 4;

/** Decides which record's job runs when. */
export class Service {
  readonly #records = new Map<string, WatchedRecord>();
  readonly #awf: AwfCommand;
  readonly #log: ServiceLog;

  constructor(awf: AwfCommand, log: ServiceLog) {
    this.#awf = awf;
    this.#log = log;
  }

  /** A record that is new to the service is looked at once, in case something waits there. */
  watch({ runRoot: given, project }: RecordLocation): WatchedRecord {
    const runRoot = canonical(given);
    const known = this.#records.get(runRoot);
    const record = known ?? new WatchedRecord({ runRoot, project }, this.#log);
    this.#records.set(runRoot, record);
    return record;
  }

  receive(news: News): void {
    this.watch(news).receive(news);
    this.#startJobs();
  }

  variablesOf(runRoot: string, ref: string): Variables {
    return this.#records.get(canonical(runRoot))?.variablesOf(ref) ?? {};
  }

  get news(): News[] {
    return this.#all.flatMap((record) => record.news);
  }

  get isNeeded(): boolean {
    return this.#all.some((record) => record.needsService);
  }

  get records(): ServiceStatus["records"] {
    return this.#all.flatMap((record) => record.status ?? []);
  }

  /** Starts the jobs that are due. Returns the next time at which one is known to be due. */
  async poll(): Promise<number> {
    await Promise.all(this.#all.map((record) => record.check()));
    const ready = this.#withRoom();
    if (!ready.some(({ jobs }) => jobs.wake.busy))
      (ready.find(({ queue }) => queue?.answered) ?? ready[0])?.jobs.wake.makeDue();
    this.#startJobs();
    const now = Date.now();
    const times = this.#all.flatMap(({ jobs }) => KINDS.flatMap((kind) => jobs[kind].dueAt ?? []));
    return Math.min(...times.filter((time) => time > now));
  }

  /** Starts, restarts or ends each project's web page, as its configuration now says. */
  keepPagesServed(): void {
    for (const record of this.#all) record.keepPageServed(() => this.#awfFor(record));
  }

  /** The records with a queued run that could start now. */
  #withRoom(): WatchedRecord[] {
    const queued = this.#all.filter(({ queue }) => queue);
    const working = queued.length > 0 ? countWorking() : 0;
    return queued.filter(({ queue }) => queue && working < queue.maxRuns);
  }

  #startJobs(): void {
    const now = Date.now();
    for (const kind of KINDS) {
      const running = this.#all.filter(({ jobs }) => jobs[kind].running).length;
      const due = this.#all.filter(({ jobs }) => jobs[kind].isDue(now));
      for (const record of due.slice(0, Math.max(0, JOBS_AT_ONCE - running))) {
        const answeredOnly = this.#withRoom().some((it) => it !== record && it.queue?.answered);
        void record.run(kind, this.#awfFor(record), answeredOnly).then(() => this.#startJobs());
      }
    }
  }

  /**
   * The awf that runs a record's jobs: the record's own, or else any known one that is still
   * installed.
   */
  #awfFor(record: WatchedRecord): AwfCommand {
    const known = [record.awf, this.#awf, ...this.#all.map(({ awf }) => awf)];
    return known.find((it) => it && existsSync(it.node) && existsSync(it.awf)) ?? this.#awf;
  }

  get #all(): WatchedRecord[] {
    return [...this.#records.values()];
  }
}
