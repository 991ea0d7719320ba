import { join } from "node:path";
import { pathToFileURL } from "node:url";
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
  type TurnOptions,
} from "@awf/harness";
import { earlyExit } from "@awf/harness/internal";
import { BackgroundWork } from "../background-work.ts";
import { compactionHook } from "../compaction-hook.ts";
import { secretFiles } from "../secret-files.ts";
import { checkWritable } from "../thread-settings.ts";
import { readTokens } from "../usage.ts";
import { RolloutBackground } from "./background.ts";
import { hookSettings, readHook } from "./hooks.ts";
import { prepare } from "./prepare.ts";
import { explainSilence } from "./refusal.ts";
import { RolloutReader } from "./rollout.ts";

/** Where the cursor is when nothing has been typed. */
const FIRST_COLUMN = 2;
const FORM = /^ +Field \d+\/\d+.*\n(.*\n)? +Server: /m;
/** codex treats a paste that is only an image's path as that image. */
const LIKE_AN_IMAGE = /^\s*[^\n]*\.(png|jpe?g|gif|webp)["']?\s*$/i;

/** Opens codex's terminal interface. awf adds to the user's config only through `-c` flags. */
export async function openInPane(
  executable: string,
  options: PaneSessionOptions,
): Promise<PaneSession> {
  await checkWritable(options.permissions);
  const secrets = secretFiles(options.scratch);
  try {
    return await start(executable, options, secrets);
  } catch (error) {
    secrets.removeAll();
    throw error;
  }
}

async function start(
  executable: string,
  options: PaneSessionOptions,
  secrets: ReturnType<typeof secretFiles>,
): Promise<PaneSession> {
  const { cwd, scratch, permissions, onSignOfLife } = options;
  const inbox = openHookInbox(scratch);
  const hook = compactionHook(scratch);
  const hooks = { ...hookSettings(inbox), ...hook.settings };
  const { threadId, rollout, args } = await prepare(executable, options, hooks, secrets.hide);
  const newLines = followLines(rollout, "end");
  const reader = new RolloutReader(readTokens(options.resume?.memo));
  const background = new RolloutBackground(new BackgroundWork(options), rollout);
  const pane = await options.startPane(executable, args);
  let unlisted = options.skills;
  let started = false;
  let pasted = "";
  /** The options of awf's turn, once its prompt is being submitted. */
  let turnOptions: TurnOptions | undefined;
  const openRequests = new Set<unknown>();
  let waking = false;
  /** The ending of a turn in which the model said nothing. Empty while awf looks for the reason. */
  let silentEnd: Sighting[] | undefined;

  function readLine(text: string): Sighting[] {
    const entry = parseJsonLine(text) ?? {};
    background.read(entry);
    const seen = reader.read(entry);
    // A new turn has begun, so report its ending instead.
    if (reader.working) silentEnd = undefined;
    const isSilent = reader.unanswered && seen.some(({ kind }) => kind === "ended");
    if (!isSilent || !turnOptions) return [{ kind: "line", text }, ...seen];
    const end: Sighting[] = [];
    silentEnd = end;
    void explainSilence(pane, reader.prompted ? undefined : pasted).then((all) => end.push(...all));
    return [{ kind: "line", text }];
  }

  function awaitsBackground(): boolean {
    if (waking) return true;
    if (turnOptions?.isSettled?.() !== false && openRequests.size === 0) return false;
    const move = background.nextMove();
    if (typeof move === "string") return move === "wait";
    // Once the prompt is submitted, the turn goes on until the model has read it.
    waking = true;
    void session.steer?.(move.prompt).then(() => {
      waking = false;
    });
    return true;
  }

  function look(): Sighting[] {
    if (reader.asleep) onSignOfLife();
    background.look();
    const explained = silentEnd?.splice(0) ?? [];
    if (explained.length > 0) silentEnd = undefined;
    const seen = [...explained, ...newLines().flatMap(readLine)];
    const hooked = inbox
      .take()
      .flatMap((call): Sighting[] => [
        { kind: "line", text: JSON.stringify(call.input) },
        ...readHook(call, permissions, openRequests),
      ]);
    // A hook runs after its turn's prompt and before its end.
    const end = seen.findLastIndex(({ kind }) => kind === "ended");
    return end === -1 ? [...seen, ...hooked] : seen.toSpliced(end, 0, ...hooked);
  }

  /**
   * No hook fires before the first prompt, or for a dialog, but the terminal's title shows both.
   */
  async function state(): Promise<PaneState> {
    const { title, shown } = await pane.terminal();
    // A visible cursor means a question that does not block, unless an MCP server's form is shown.
    const wantsAction = title.includes("Action Required");
    if (wantsAction && (!shown || FORM.test(await pane.screen()))) return "dialog";
    if (reader.working || silentEnd) return "busy";
    started ||= title.startsWith("Ready");
    if (!started) return "starting";
    // The interface learns of a turn's end later than the session file does.
    if (!/^Ready|Action Required/.test(title)) return "busy";
    return shown ? "idle" : "dialog";
  }

  const session = await openPaneSession(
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
        // Ctrl-C moves a draft to the history. With no draft it would quit, so paste a dot first.
        if (shown && column !== FIRST_COLUMN) return (await pane.paste(".")) && pane.press("C-c");
        // Leaves shell mode, in which the prompt would be run as a command.
        return pane.press("BSpace");
      },
      async beginTurn(given) {
        turnOptions = given;
        hook.say(given.afterCompaction);
        for (const { path } of given.images ?? []) await pane.paste(pathToFileURL(path).href);
      },
      pasteFor(prompt) {
        const text = LIKE_AN_IMAGE.test(prompt) ? `Message: ${prompt}` : prompt;
        pasted = pastable(text + listing(unlisted), scratch, { keepsTabs: true });
        unlisted = [];
        return pasted;
      },
      exitFailure: (exit, wasUp) => ({
        ...earlyExit("codex", exit),
        retryable: wasUp || !!exit.signal,
      }),
      awaitsBackground,
      afterTurn() {
        turnOptions = undefined;
      },
      close() {
        inbox.close();
        secrets.removeAll();
      },
    },
    options,
  );
  return session;
}

/** Lists the skills in the prompt, because only the app-server can load skills for one process. */
function listing(skills: readonly Skill[]): string {
  if (skills.length === 0) return "";
  const rows = skills.map(({ name, path }) => `- ${name}: ${join(path, "SKILL.md")}`);
  return `\n\nYou have these skills. Read one's file before work that it suits.\n${rows.join("\n")}`;
}
