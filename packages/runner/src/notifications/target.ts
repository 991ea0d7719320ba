import type { NotifyItem, NotifyOn } from "@awf/workflow";
import type { QuietHours } from "./quiet-hours.ts";

export const FORMATS = ["json", "ntfy", "slack", "discord"] as const;

export type Format = (typeof FORMATS)[number];

/** An entry of the configuration's `notify`, once it is checked. */
export interface Target {
  /** Safe to print, such as `notify[0] (ntfy.sh)`. */
  readonly name: string;
  readonly on: readonly NotifyOn[];
  readonly quiet?: QuietHours;
  readonly destination: Destination;
  /** The web inbox's public origin, if it has one. Questions are then sent with their links. */
  readonly origin?: string;
  /** Identifies the target, whatever its `on`, `quiet` and headers. May contain a secret. */
  readonly identity: string;
  /** Stands in for `identity` in a process that lacks the variable which holds the URL. */
  readonly fallbackKey: string;
}

export type Destination =
  | UrlDestination
  | { readonly kind: "command"; readonly words: readonly string[]; readonly cwd: string }
  | { readonly kind: "desktop" }
  | {
      readonly kind: "function";
      send(item: NotifyItem, options: { readonly signal: AbortSignal }): unknown;
    }
  /** `field` comes from a variable that this process lacks. */
  | { readonly kind: "unset"; readonly field: string };

export interface UrlDestination {
  readonly kind: "url";
  readonly url: string;
  readonly format: Format;
  readonly headers: Readonly<Record<string, string>>;
}
