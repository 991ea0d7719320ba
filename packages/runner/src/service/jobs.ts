// A job's process may run another version of awf than the service does, so only add to these types.
import type { Ticked } from "@awf/client";
import type { PendingWork, WakeDueOptions } from "@awf/client/internal/service";
import type { ServeSettings } from "../loading/serve-settings.ts";
import type { Undelivered } from "../notifications/deliveries.ts";
import type { SlotNews } from "../schedules/start-due.ts";

/**
 * The jobs that may be slow, since they run the user's code or call a server. They run apart from
 * `wake`.
 */
export type SlowJob = "schedule" | "notify";

/** The jobs that the service runs again and again for each record. */
export type Recurring = "wake" | SlowJob;

/**
 * Each job runs for one record, in a process of its own. `given` is its input, and `report` its
 * result.
 */
export interface Jobs {
  /** Wakes the runs that are due, and reports which slow jobs may have work. */
  readonly wake: {
    readonly given: WakeDueOptions;
    readonly report: {
      readonly ticked: readonly Ticked[];
      /** Keep this name: a running service may read the report of a job from a newer awf. */
      readonly outlook: PendingWork;
      readonly errands: readonly SlowJob[];
    };
  };
  readonly schedule: { readonly given: object; readonly report: SlowJobReport };
  readonly notify: { readonly given: object; readonly report: SlowJobReport & Undelivered };
  /**
   * Loads the configuration. `settings` is absent unless it asks the service to serve this record's
   * page.
   */
  readonly "page-settings": {
    readonly given: object;
    readonly report: { readonly settings?: ServeSettings };
  };
  /** Reports once it listens, and then serves for as long as the service lives. */
  readonly page: {
    readonly given: { readonly settings: ServeSettings };
    readonly report: PageAddress;
  };
}

export interface PageAddress {
  readonly url: string;
  readonly token: string;
}

export interface SlowJobReport {
  /** When to run the job again. */
  readonly nextAt?: number;
  readonly slots?: readonly SlotNews[];
}

export interface RecordLocation {
  readonly runRoot: string;
  readonly project: string;
}

export type Job = {
  [Kind in keyof Jobs]: { readonly kind: Kind } & RecordLocation & Jobs[Kind]["given"];
}[keyof Jobs];

export type JobAnswer<Kind extends keyof Jobs = keyof Jobs> =
  { readonly report: Jobs[Kind]["report"] } | { readonly error: string };

/** The `awfJob` key tells a job's answer from any message that a configuration's own code sends. */
export interface JobMessage<Kind extends keyof Jobs = keyof Jobs> {
  readonly awfJob: JobAnswer<Kind>;
}

export interface ServiceLog {
  ticked(ticked: Ticked): void;
  slot(news: SlotNews): void;
  line(text: string): void;
}
