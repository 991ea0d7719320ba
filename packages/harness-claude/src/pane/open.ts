import { randomUUID } from "node:crypto";
import { join } from "node:path";
import {
  followLines,
  openHookInbox,
  openPaneSession,
  type PaneSession,
  type PaneSessionOptions,
  pastable,
  type SessionRef,
} from "@awf/harness";
import { Archive } from "../archive.ts";
import { ENV, sessionFlags } from "../launch.ts";
import { McpServers } from "../mcp.ts";
import { writeMemo } from "../memo.ts";
import { permissionFlags } from "../permissions.ts";
import { crashFailure, startFailure } from "../protocol/failures.ts";
import { NO_TOTALS } from "../protocol/usage.ts";
import { linkSkills } from "../skills.ts";
import { startOrResume } from "../start-or-resume.ts";
import { hookSettings } from "./hooks.ts";
import { attachImages } from "./images.ts";
import { promptBox } from "./prompt-box.ts";
import { PaneWatcher } from "./watch.ts";

const PANE_ENV = {
  ...ENV,
  CLAUDE_CODE_DEBUG_LOG_LEVEL: "error",
  // With fork mode, which is on only in the terminal interface, a turn would end before its
  // subagents.
  CLAUDE_CODE_FORK_SUBAGENT: "0",
};

/**
 * Opens claude's terminal interface. awf's hooks are added with `--settings`, beside the user's
 * own.
 */
export async function openInPane(path: string, options: PaneSessionOptions): Promise<PaneSession> {
  const { cwd, scratch } = options;
  const skills = await linkSkills(options);

  return startOrResume(options, "pane", async (target, memo) => {
    const archive = new Archive(options);
    const mcp = new McpServers(options);
    const inbox = openHookInbox(scratch);
    const debugLog = join(scratch, `debug-${randomUUID()}.log`);
    const watch = new PaneWatcher(inbox, followLines(debugLog, "start"), mcp, options);
    const pane = await options
      .startPane(
        path,
        [
          ...sessionFlags(target, options),
          ...skills.flags,
          ...mcp.flags,
          // A long prompt is a file in `scratch`.
          ...permissionFlags(options, [...skills.readable, scratch], {
            hooks: hookSettings(inbox),
            // awf retries by itself. claude would continue outside any turn.
            autoContinueAtUsageLimit: false,
            // Otherwise the word "ultracode" in a prompt would tell the model to start many agents.
            workflowKeywordTriggerEnabled: false,
            // For users who have turned claude's sandbox on. `--add-dir` would ask for trust.
            sandbox: { filesystem: { allowWrite: [options.channel] } },
          }),
          // Only the debug log shows a refused login before claude's three minutes of retries are
          // over.
          `--debug-file=${debugLog}`,
        ],
        { env: { ...PANE_ENV, ...mcp.env } },
      )
      .catch((error: unknown) => {
        mcp.removeFile();
        throw error;
      });
    function currentRef(): SessionRef {
      const id = watch.sessionId ?? target.id;
      const totals = memo.totals ?? (watch.prompted ? NO_TOTALS : undefined);
      const lastEntry = watch.lastEntry ?? (id === target.id ? memo.lastEntry : undefined);
      return { id, cwd, memo: writeMemo({ totals, lastEntry, archive: options.archive }) };
    }
    return openPaneSession(
      {
        name: "claude",
        pane,
        get ref() {
          return currentRef();
        },
        steers: true,
        look: () => watch.look(),
        ...promptBox(pane, watch),
        beginTurn(turn) {
          watch.beginTurn(turn);
          return attachImages(pane, turn.images ?? [], scratch);
        },
        awaitsBackground: () => watch.background.keepsTurnOpen(),
        afterTurn: () => archive.keepSoon(currentRef()),
        afterRelease: () => archive.keep(currentRef()),
        pasteFor: (prompt) => pastable(prompt, scratch),
        exitFailure: (exit, started) =>
          started ? crashFailure(exit) : startFailure(target.id, exit, undefined),
        close() {
          inbox.close();
          mcp.removeFile();
        },
      },
      options,
    );
  });
}
