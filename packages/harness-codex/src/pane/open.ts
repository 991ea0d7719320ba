import { join } from "node:path";
import {
  followLines,
  openHookInbox,
  openPaneSession,
  type PaneSession,
  type PaneSessionOptions,
  type PaneState,
  parseJsonLine,
  pastable,
  type Sighting,
  type Skill,
} from "@awf/harness";
import { exitFailure } from "../failures.ts";
import { checkWritable } from "../thread-settings.ts";
import { readTokens } from "../usage.ts";
import { hookSettings, readHook } from "./hooks.ts";
import { prepare } from "./prepare.ts";
import { RolloutReader } from "./rollout.ts";

/** Where the cursor is when nothing has been typed. */
const FIRST_COLUMN = 2;

/** codex's terminal interface. All that awf adds to the user's config comes by `-c`. */
export async function openInPane(
  executable: string,
  options: PaneSessionOptions,
): Promise<PaneSession> {
  const { cwd, scratch, permissions } = options;
  await checkWritable(permissions);
  const inbox = openHookInbox(scratch);
  const { threadId, rollout, args } = await prepare(executable, options, hookSettings(inbox));
  const newLines = followLines(rollout, "end");
  const reader = new RolloutReader(readTokens(options.resume?.memo));
  const pane = await options.startPane(executable, args);
  let unlisted = options.skills;
  let started = false;

  function look(): Sighting[] {
    const seen = newLines().flatMap((text): Sighting[] => [
      { kind: "line", text },
      ...reader.read(parseJsonLine(text) ?? {}),
    ]);
    const hooked = inbox
      .take()
      .flatMap((call): Sighting[] => [
        { kind: "line", text: JSON.stringify(call.input) },
        ...readHook(call, permissions),
      ]);
    // A hook runs after its turn's prompt and before its end.
    const end = seen.findLastIndex(({ kind }) => kind === "ended");
    return end === -1 ? [...seen, ...hooked] : seen.toSpliced(end, 0, ...hooked);
  }

  /** No hook fires before the first prompt, or for a dialog, but codex says both in its title. */
  async function state(): Promise<PaneState> {
    const { title, shown } = await pane.terminal();
    if (title.includes("Action Required") && !shown) return "dialog";
    if (reader.working) return "busy";
    started ||= title.startsWith("Ready");
    if (!started) return "starting";
    // The interface hears of a turn's end later than the file does.
    if (!/^Ready|Action Required/.test(title)) return "busy";
    return shown ? "idle" : "dialog";
  }

  return openPaneSession(
    {
      name: "codex",
      pane,
      get ref() {
        return { id: threadId, cwd, memo: { ...reader.totals } };
      },
      steers: true,
      look,
      state,
      async makeRoom() {
        const { column, shown } = await pane.terminal();
        // Ctrl-C moves a draft to the history. With no draft it would quit, so one is made sure of.
        if (shown && column !== FIRST_COLUMN) return (await pane.paste(".")) && pane.press("C-c");
        // Leaves shell mode, in which the prompt would be run as a command.
        return pane.press("BSpace");
      },
      pasteFor(prompt) {
        const text = pastable(prompt + listing(unlisted), scratch, { keepsTabs: true });
        unlisted = [];
        return text;
      },
      exitFailure: (exit, wasUp) => ({ ...exitFailure(exit), retryable: wasUp || !!exit.signal }),
      close: inbox.close,
    },
    options,
  );
}

/** Only the app-server can be given skills for one process. */
function listing(skills: readonly Skill[]): string {
  if (skills.length === 0) return "";
  const rows = skills.map(({ name, path }) => `- ${name}: ${join(path, "SKILL.md")}`);
  return `\n\nYou have these skills. Read one's file before work that it suits.\n${rows.join("\n")}`;
}
