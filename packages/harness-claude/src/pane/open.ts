import { randomUUID } from "node:crypto";
import { join } from "node:path";
import {
  followLines,
  type HookInbox,
  type JsonObject,
  openHookInbox,
  openPaneSession,
  type PaneSession,
  type PaneSessionOptions,
  pastable,
} from "@awf/harness";
import { sessionFlags } from "../connection.ts";
import { writeMemo } from "../memo.ts";
import { permissionFlags } from "../permissions.ts";
import { crashFailure, startFailure } from "../protocol/failures.ts";
import { NO_TOTALS } from "../protocol/usage.ts";
import { startOrResume } from "../session.ts";
import { linkSkills } from "../skills.ts";
import { promptBox } from "./prompt-box.ts";
import { Watch } from "./watch.ts";

/** As long as a timer can be, since a question may be open for days. */
const ASK_TIMEOUT_S = 2_000_000;

const ENV = {
  CLAUDE_CODE_DEBUG_LOG_LEVEL: "error",
  // In fork mode, which only the terminal interface has on, a turn ends before its subagents.
  CLAUDE_CODE_FORK_SUBAGENT: "0",
  // Or `@name` in a prompt would send that file to the model.
  CLAUDE_CODE_DISABLE_FILE_MENTIONS: "1",
};

/** claude's terminal interface. Its hooks come by `--settings`, beside the user's own. */
export async function openInPane(path: string, options: PaneSessionOptions): Promise<PaneSession> {
  const { cwd, scratch } = options;
  const skills = await linkSkills(options);

  return startOrResume(options, async (target, totals) => {
    const inbox = openHookInbox(scratch);
    const errorLog = join(scratch, `errors-${randomUUID()}.log`);
    const watch = new Watch(inbox, followLines(errorLog, "start"), options.permissions);
    const pane = await options.startPane(
      path,
      [
        ...sessionFlags(target, options),
        ...skills.flags,
        // A long prompt is a file in `scratch`.
        ...permissionFlags(options, [...skills.readable, scratch], {
          hooks: hooks(inbox),
          // For users who have turned claude's sandbox on. `--add-dir` would ask for trust.
          sandbox: { filesystem: { allowWrite: [options.channel] } },
        }),
        // Nothing else tells of a refused login before three minutes of retries.
        `--debug-file=${errorLog}`,
      ],
      { env: ENV },
    );
    return openPaneSession(
      {
        name: "claude",
        pane,
        get ref() {
          const memo = writeMemo(totals ?? (watch.prompted ? NO_TOTALS : undefined));
          return { id: watch.sessionId ?? target.id, cwd, memo };
        },
        steers: true,
        look: () => watch.look(),
        state: () => watch.state,
        ...promptBox(pane, watch),
        pasteFor: (prompt) => pastable(prompt, scratch),
        exitFailure: (exit, started) =>
          started ? crashFailure(exit) : startFailure(target.id, exit, undefined),
        close: inbox.close,
      },
      options,
    );
  });
}

function hooks({ tell, ask }: HookInbox): JsonObject {
  const run = (command: string, more?: JsonObject) => [
    { hooks: [{ type: "command", command, ...more }] },
  ];
  return {
    SessionStart: run(tell),
    UserPromptSubmit: run(tell),
    Stop: run(tell),
    StopFailure: run(tell),
    PermissionRequest: run(ask, { timeout: ASK_TIMEOUT_S }),
  };
}
