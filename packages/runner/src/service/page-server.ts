import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import {
  type AwfCommand,
  configCandidates,
  configFileIn,
  type FileStamps,
  haveChanged,
  stampFiles,
  type Variables,
} from "@awf/client/internal/service";
import pLimit from "p-limit";
import type { PageAddress, RecordLocation, ServiceLog } from "./jobs.ts";
import { RecurringJob } from "./recurring-job.ts";
import { spawnJob, startJob } from "./spawn-job.ts";

/** So that a server which dies as soon as it has started is not restarted in a loop. */
const RESTART_MS = 2000;

/** Limits the processes at start-up, when the service reads the configuration of every project. */
const limit = pLimit(4);

export interface PageContext extends RecordLocation {
  readonly awf: AwfCommand;
  readonly variables: Variables;
}

interface Served {
  readonly child: ChildProcess;
  readonly address: PageAddress;
  /** The settings and the `.env` that the server was started with. A change restarts it. */
  readonly basis: unknown;
}

/** Keeps one record's web page served, for as long as its configuration asks for that. */
export class PageServer {
  readonly #job: RecurringJob;
  readonly #log: ServiceLog;
  #files: FileStamps | undefined;
  #served: Served | undefined;

  constructor(runRoot: string, log: ServiceLog) {
    this.#log = log;
    this.#job = new RecurringJob((problem) => log.line(`✗ the page of ${runRoot}: ${problem}`));
  }

  get address(): PageAddress | undefined {
    return this.#served?.address;
  }

  get problem(): string | undefined {
    return this.#job.problem;
  }

  /** Restarts the server in the background, if its files were edited or it crashed. */
  check(context: () => PageContext): void {
    if (this.#job.running) return;
    if (!this.#files || haveChanged(this.#files)) this.#job.makeDue();
    if (this.#job.isDue(Date.now())) void this.#job.run(() => this.#reconcile(context()));
  }

  /**
   * If the configuration does not load, this rejects before touching the server, which stays up.
   */
  async #reconcile({ awf, variables, ...place }: PageContext): Promise<undefined> {
    // `Infinity`, because the files are stamped before they are read, so none has changed since
    // loading.
    const dotEnv = stampFiles([join(place.project, ".env")], Infinity);
    this.#files = { ...stampFiles(configCandidates(place.project), Infinity), ...dotEnv };
    const read = () => spawnJob(awf, { kind: "page-settings", ...place }, variables);
    const { settings } = configFileIn(place.project) === undefined ? {} : await limit(read);
    const basis = { settings, dotEnv };
    if (isDeepStrictEqual(basis, this.#served?.basis)) return;
    await this.#stop();
    if (!settings) return;

    const { child, report, liftTimeLimit } = await startJob(
      awf,
      { kind: "page", ...place, settings },
      variables,
    );
    const address = await report;
    liftTimeLimit();
    this.#served = { child, address, basis };
    this.#log.line(`▶ the page of ${place.runRoot} is served at ${address.url}`);
    child.on("close", () => {
      if (this.#served?.child !== child) return;
      this.#served = undefined;
      this.#job.dueAt = Date.now() + RESTART_MS;
    });
  }

  /** Resolves once the port is free. */
  async #stop(): Promise<void> {
    const child = this.#served?.child;
    this.#served = undefined;
    if (child?.kill("SIGKILL")) await once(child, "exit");
  }
}
