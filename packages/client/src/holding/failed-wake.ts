import { existsSync } from "node:fs";
import { AwfError, type Launch, messageOf } from "@awf/core";
import { retryCommand, type WakeFailure } from "@awf/core/internal";
import { type FoundAt, whereabouts } from "../moving/whereabouts.ts";

/** The run's project was copied or its folder is gone, so a person must say where it goes on. */
class Moved extends AwfError {
  /** What `awf retry` needs beyond the run's name. */
  readonly flags: string;

  constructor(why: string, flags = "") {
    super("usage", why);
    this.flags = flags;
  }
}

/**
 * The launch for a wake, with a renamed project's new paths. Throws for a copy or a lost folder.
 */
export function launchToWake(recorded: Launch, found: FoundAt): Launch {
  const { launch, copyOf } = whereabouts(recorded, found);
  if (copyOf !== undefined) {
    throw new Moved(
      `This record is a copy of the one in ${copyOf}, where the run may go on too. Retry it to go on in ${launch.cwd} as well, or cancel it here.`,
    );
  }
  if (existsSync(launch.cwd)) return launch;
  throw new Moved(
    `The run's folder, ${launch.cwd}, is gone. Put it back, or retry the run from its new folder.`,
    " --cwd .",
  );
}

/** What to record when `error` kept an attempt from starting. A remote run has no `runRoot`. */
export function wakeFailure(error: unknown, ref: string, runRoot?: string): WakeFailure {
  const reason = messageOf(error);
  const next = retryCommand(ref, runRoot);
  return error instanceof Moved
    ? { reason, held: { code: "moved", why: reason, next: next + error.flags } }
    : { reason, held: { code: "load", why: reason, next } };
}
