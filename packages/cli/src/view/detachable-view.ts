import { messageOf } from "@awf/core";
import type { HostedAttempt, ProgressView } from "@awf/runner/internal";
import { backgroundHints } from "../running/background.ts";
import { leaveTerminal } from "../running/leave-terminal.ts";
import { plainView } from "../running/progress-view.ts";
import { stderr } from "../terminal/output.ts";
import { headline } from "../terminal/quoting.ts";
import { LiveView } from "./live-view.ts";

/** The live view until `/detach`, and plain lines in the run's log after it. */
export function detachableView(place: readonly string[], afk: boolean): ProgressView {
  let attempt: HostedAttempt | undefined;
  let detaching = false;
  const live = new LiveView(place, afk, () => {
    if (!attempt || detaching) return;
    detaching = true;
    detach(attempt).catch((error) => {
      detaching = false;
      stderr.lines(headline(`! not detached: ${messageOf(error)}`));
    });
  });
  let view: ProgressView = live;
  let ended = false;

  async function detach({ record, detach }: HostedAttempt): Promise<void> {
    const { logFile } = await detach();
    // The run has parked or finished meanwhile, so its ending is printed as usual.
    if (ended) return;
    live.leave();
    view = plainView(place);
    stderr.lines(backgroundHints(record.state.ref, place));
    await leaveTerminal(logFile);
  }

  return {
    operator: live.operator,
    recall: (entries) => live.recall(entries),
    show: (entries, state) => view.show(entries, state),
    onActivity: (agent, activity) => view.onActivity?.(agent, activity),
    onCancelling: () => view.onCancelling(),
    attach(hosted) {
      attempt = hosted;
      live.attach(hosted);
    },
    close() {
      ended = true;
      view.close();
    },
  };
}
