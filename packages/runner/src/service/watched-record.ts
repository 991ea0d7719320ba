import {
  type AwfCommand,
  haveChanged,
  isDead,
  type News,
  type Outlook,
  type ServiceStatus,
  type Variables,
} from "@awf/client/internal/service";
import { earliest } from "@awf/core/internal";
import type { Errand, Place, Recurring, ServiceLog } from "./jobs.ts";
import { KeptPage } from "./kept-page.ts";
import { RecurringJob } from "./recurring-job.ts";
import { spawnJob } from "./spawn-job.ts";

/** Other machines change a shared record without telling this one's service. */
const SHARED_LOOK_MS = 60_000;
/** So does an older awf, and so does a process that is killed before it can tell. */
const LOOK_MS = 900_000;

const ERRANDS: readonly Errand[] = ["schedule", "notify"];

/** What the service knows of one record. It never opens the record: its jobs do. */
export class WatchedRecord {
  readonly jobs: Readonly<Record<Recurring, RecurringJob>>;
  /** The awf that last told of this record. */
  awf: AwfCommand | undefined;
  readonly #log: ServiceLog;
  readonly #page: KeptPage;
  /** By ref, the latest last. */
  readonly #kept = new Map<string, Variables>();
  #place: Place;
  #outlook: Outlook | undefined;
  /** A process has told of a change that no job has managed to look at yet. */
  #hasNews = false;

  constructor({ runRoot, project }: Place, log: ServiceLog) {
    this.#place = { runRoot, project };
    this.#log = log;
    this.#page = new KeptPage(runRoot, log);
    const job = () => new RecurringJob((problem) => log.line(`✗ ${runRoot}: ${problem}`));
    this.jobs = { wake: job(), schedule: job(), notify: job() };
    this.jobs.wake.ask();
  }

  hear({ project, keep, awf }: News): void {
    this.awf = awf ?? this.awf;
    this.#place = { ...this.#place, project };
    if (keep) {
      this.#kept.delete(keep.ref);
      this.#kept.set(keep.ref, keep.variables);
    }
    this.#hasNews = true;
    this.jobs.wake.ask();
  }

  variablesOf(ref: string): Variables {
    return this.#kept.get(ref) ?? {};
  }

  /** What another service must hear to take over. */
  get news(): News[] {
    const kept = [...this.#kept].map(([ref, variables]) => ({ keep: { ref, variables } }));
    const all = [{ awf: this.awf }, ...kept];
    return this.#waits ? all.map((news) => ({ ...this.#place, ...news })) : [];
  }

  get queue(): Outlook["queue"] {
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

  /** Looks for what makes a run due and sends no news: a death, and an edit of a held run's files. */
  async check(): Promise<void> {
    const { wake } = this.jobs;
    const outlook = this.#outlook;
    if (!outlook || wake.busy || wake.problem !== undefined) return;
    const deaths = await Promise.all(outlook.live.map(isDead));
    if (deaths.includes(true) || haveChanged(outlook.files)) wake.ask();
  }

  /** With `answeredOnly`, a `wake` starts only the runs that a person has answered. */
  async run(kind: Recurring, awf: AwfCommand, answeredOnly: boolean): Promise<void> {
    await this.jobs[kind].run(() =>
      kind === "wake" ? this.#wake(awf, answeredOnly) : this.#errand(awf, kind),
    );
    const { wake, notify } = this.jobs;
    // A finished run's variables stay until it has been told of, since a target's URL may be one.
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
    for (const errand of ERRANDS) this.jobs[errand][errands.includes(errand) ? "ask" : "dismiss"]();
    if (!outlook.shared && !this.#waits) return undefined;
    return earliest(outlook.nextAt, Date.now() + (outlook.shared ? SHARED_LOOK_MS : LOOK_MS));
  }

  async #errand(awf: AwfCommand, kind: Errand): Promise<number | undefined> {
    const { nextAt, slots = [] } = await spawnJob(awf, { kind, ...this.#place }, this.#variables);
    for (const slot of slots) this.#log.slot(slot);
    return nextAt;
  }

  get #waits(): boolean {
    const { nextAt, queue, live = [] } = this.#outlook ?? {};
    const hasRuns = nextAt !== undefined || queue !== undefined || live.length > 0;
    const hasErrands = ERRANDS.some((errand) => this.jobs[errand].pending);
    return hasRuns || hasErrands || this.#hasNews || this.#kept.size > 0;
  }

  /** The configuration may read any of its project's runs' variables. */
  get #variables(): Variables {
    return Object.assign({}, ...this.#kept.values());
  }
}
