import type { Settings } from "./settings.ts";
import type { Slack } from "./slack.ts";
import type { State } from "./state.ts";

/** What each part of the bot works with. */
export interface Bot {
  readonly settings: Settings;
  readonly slack: Slack;
  readonly state: State;
}
