import {
  type AwfCommand,
  haveChanged,
  isDead,
  type News,
  type PendingWork,
  type ServiceStatus,
  type Variables,
} from "@awf/client/internal/service";
import { earliest } from "@awf/core/internal";
import type { RecordLocation, Recurring, ServiceLog, SlowJob } from "./jobs.ts";
import { PageServer } from "./page-server.ts";
import { RecurringJob } from "./recurring-job.ts";
import { spawnJob } from "./spawn-job.ts";

/** Other machines change a shared record without telling this one's service. */
const SHARED_POLL_MS = 60_000;
/**
 * An older awf also changes a record without telling the service, and so may a process that is
 * killed.
 */
const POLL_MS = 900_000;

const SLOW_JOBS: readonly SlowJob[] = ["schedule", "notify"];

/** What the service knows of one record. It never opens the record: its jobs do. */
export class WatchedRecord {
  readonly jobs: Readonly<Record<Recurring, RecurringJob>>;
  /** The awf that last reported this record to the service. */
  awf: AwfCommand | undefined;
  readonly #log: ServiceLog;
  readonly #page: PageServer;
  /** Each run's variables, by ref, with the latest last. */
  readonly #kept = new Map<string, Variables>();
  #place: RecordLocation;
  #outlook: PendingWork | undefined;
  /** A process has reported a change that no job has yet looked at. */
  #hasNews = false;

  constructor({ runRoot, project }: RecordLocation, log: ServiceLog) {
    this.#place = { runRoot, project };
    this.#log = log;
    this.#page = new PageServer(runRoot, log);
    const job = () => new RecurringJob((problem) => log.line(`✗ ${runRoot}: ${problem}`));
    this.jobs = { wake: job(), schedule: job(), notify: job() };
    this.jobs.wake.makeDue();
  }

  receive({ project, keep, awf }: News): void {
    this.awf = awf ?? this.awf;
    this.#place = { ...this.#place, project };
    if (keep) {
      this.#kept.delete(keep.ref);
      this.#kept.set(keep.ref, keep.variables);
    }
    this.#hasNews = true;
    this.jobs.wake.makeDue();
  }

  variablesOf(ref: string): Variables {
    return this.#kept.get(ref) ?? {};
  }

  /** What another service must be told in order to take over this record. */
  get news(): News[] {
    const kept = [...this.#kept].map(([ref, variables]) => ({ keep: { ref, variables } }));
    const all = [{ awf: this.awf }, ...kept];
    return this.#waits ? all.map((news) => ({ ...this.#place, ...news })) : [];
  }

  get queue(): PendingWork["queue"] {
    return this.jobs.wake.problem === undefined ? this.#outlook?.queue : undefined;
  }

  /** Whether something here would be left undone if the service left now. */
  get needsService(): boolean {
    return this.jobs.wake.busy || this.#waits;
  }

  get status(): ServiceStatus["records"][number] | undefined {
    const { wake, schedule, notify } = this.jobs;
    const problem = wake.problem ?? schedule.problem ?? notify.problem ?? this.#page.problem;
    const page = this.#page.address;
    if (!this.#waits && !page && problem === undefined) return undefined;
    const nextAt = earliest(
      this.#outlook?.nextAt,
      schedule.dueAt || undefined,
      notify.dueAt || undefined,
    );
    return { runRoot: this.#place.runRoot, nextAt, kept: [...this.#kept.keys()], page, problem };
  }

  keepPageServed(awf: () => AwfCommand): void {
    this.#page.check(() => ({ ...this.#place, awf: awf(), variables: this.#variables }));
  }

  /**
   * Looks for changes that nobody reports: an attempt that died, and an edit of a held run's files.
   */
  async check(): Promise<void> {
    const { wake } = this.jobs;
    const outlook = this.#outlook;
    if (!outlook || wake.busy || wake.problem !== undefined) return;
    const deaths = await Promise.all(outlook.live.map(isDead));
    if (deaths.includes(true) || haveChanged(outlook.files)) wake.makeDue();
  }

  /** With `answeredOnly`, a `wake` starts only the runs that a person has answered. */
  async run(kind: Recurring, awf: AwfCommand, answeredOnly: boolean): Promise<void> {
    await this.jobs[kind].run(() =>
      kind === "wake" ? this.#wake(awf, answeredOnly) : this.#slowJob(awf, kind),
    );
    const { wake, notify } = this.jobs;
    // Keep a finished run's variables until its notifications are sent, since a target's URL may be
    // one.
    if (wake.busy || wake.problem !== undefined || notify.pending) return;
    for (const ref of this.#outlook?.over ?? []) this.#kept.delete(ref);
  }

  async #wake(awf: AwfCommand, answeredOnly: boolean): Promise<number | undefined> {
    const job = {
      kind: "wake",
      ...this.#place,
      refs: [...this.#kept.keys()],
      answeredOnly,
    } as const;
    const { ticked, outlook, errands } = await spawnJob(awf, job, this.#variables);
    for (const run of ticked) this.#log.ticked(run);
    this.#outlook = outlook;
    this.#hasNews = this.jobs.wake.dueAt === 0;
    for (const slowJob of SLOW_JOBS)
      this.jobs[slowJob][errands.includes(slowJob) ? "makeDue" : "clear"]();
    if (!outlook.shared && !this.#waits) return undefined;
    return earliest(outlook.nextAt, Date.now() + (outlook.shared ? SHARED_POLL_MS : POLL_MS));
  }

  async #slowJob(awf: AwfCommand, kind: SlowJob): Promise<number | undefined> {
    const { nextAt, slots = [] } = await spawnJob(awf, { kind, ...this.#place }, this.#variables);
    for (const slot of slots) this.#log.slot(slot);
    return nextAt;
  }

  get #waits(): boolean {
    const { nextAt, queue, live = [] } = this.#outlook ?? {};
    const hasRuns = nextAt !== undefined || queue !== undefined || live.length > 0;
    const hasSlowJobs = SLOW_JOBS.some((slowJob) => this.jobs[slowJob].pending);
    return hasRuns || hasSlowJobs || this.#hasNews || this.#kept.size > 0;
  }

  /** The configuration may read any of its project's runs' variables. */
  get #variables(): Variables {
    return Object.assign({}, ...this.#kept.values());
  }
}
