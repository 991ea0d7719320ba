// A job's process may be another version of awf than the service, so these shapes only gain things.
import type { Ticked } from "@awf/client";
import type { Outlook, TendOptions } from "@awf/client/internal/service";
import type { ServeSettings } from "../loading/serve-settings.ts";
import type { Undelivered } from "../notifications/deliveries.ts";
import type { SlotNews } from "../schedules/start-due.ts";

/** The jobs that may be slow, since they run the user's code or call a server. Each has a process. */
export type Errand = "schedule" | "notify";

/** The jobs that the service runs again and again for each record. */
export type Recurring = "wake" | Errand;

/** What the service has a process of its own do for one record, and what that reports. */
export interface Jobs {
  /** Wakes the runs that are due, and says which errands there may be. */
  readonly wake: {
    readonly given: TendOptions;
    readonly report: {
      readonly ticked: readonly Ticked[];
      readonly outlook: Outlook;
      readonly errands: readonly Errand[];
    };
  };
  readonly schedule: { readonly given: object; readonly report: ErrandReport };
  readonly notify: { readonly given: object; readonly report: ErrandReport & Undelivered };
  /** Runs the configuration. There are no settings unless it wants this record's page kept served. */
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

export interface ErrandReport {
  /** When to do it again. */
  readonly nextAt?: number;
  readonly slots?: readonly SlotNews[];
}

export interface Place {
  readonly runRoot: string;
  readonly project: string;
}

export type Job = {
  [Kind in keyof Jobs]: { readonly kind: Kind } & Place & Jobs[Kind]["given"];
}[keyof Jobs];

export type JobAnswer<Kind extends keyof Jobs = keyof Jobs> =
  { readonly report: Jobs[Kind]["report"] } | { readonly error: string };

/** The key tells an answer from what a configuration's own code may send. */
export interface JobMessage<Kind extends keyof Jobs = keyof Jobs> {
  readonly awfJob: JobAnswer<Kind>;
}

export interface ServiceLog {
  ticked(ticked: Ticked): void;
  slot(news: SlotNews): void;
  line(text: string): void;
}
