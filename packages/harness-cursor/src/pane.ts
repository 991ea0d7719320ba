import { mkdir, mkdtemp, writeFile } from "node:fs/promises";
import { join } from "node:path";
import {
  asNumber,
  asObject,
  asString,
  type JsonObject,
  openHookInbox,
  openPaneSession,
  type PaneSession,
  type PaneSessionOptions,
  type PaneState,
  pastable,
  type Sighting,
  type TurnEnding,
} from "@awf/harness";
import { chatFlags, findChat, isOnDisk } from "./chats.ts";
import { exitFailure, failureInReply, reportedFailure } from "./failures.ts";
import { checkUserHooks } from "./user-hooks.ts";

/** If one name is unknown to Cursor, it ignores all the hooks. */
const HOOKS = [
  "beforeSubmitPrompt",
  "preToolUse",
  "afterAgentThought",
  "afterAgentResponse",
  "preCompact",
  "stop",
];
const SETTLING_MS = 500;
/**
 * cursor's screen changes while it works, so a screen that is still for this long means a refusal.
 */
const REFUSED_AFTER_MS = 10_000;
const LAST_LINES = 6;
const MAX_ERROR_LINES = 20;

/** Cursor's terminal interface. Its hooks come in a plugin, which it loads for one process alone. */
export async function openInPane(path: string, options: PaneSessionOptions): Promise<PaneSession> {
  const { cwd, env, scratch } = options;
  await checkUserHooks(options);
  let { id, onDisk } = await findChat(path, options);
  const inbox = openHookInbox(scratch);
  const plugin = await writePlugin(scratch, inbox.tell);
  const pane = await options.startPane(path, [...chatFlags(id, options), `--plugin-dir=${plugin}`]);
  const seen: Sighting[] = [];
  let handling = Promise.resolve();
  let state: PaneState = "starting";
  let drawn = { screen: "", at: 0 };
  /** No hook has yet shown that the model has the latest prompt. */
  let unconfirmed = false;
  let lastReply = "";

  async function stillFor(): Promise<number> {
    const screen = await pane.screen();
    if (screen === "" || screen !== drawn.screen) drawn = { screen, at: performance.now() };
    return performance.now() - drawn.at;
  }

  /**
   * When another hook refuses a prompt, awf's hook has still reported the prompt, and no `stop`
   * follows.
   */
  async function lookForRefusal(): Promise<void> {
    const isStill = unconfirmed && (await stillFor()) >= REFUSED_AFTER_MS;
    // A hook may have come while the screen was read.
    if (!isStill || !unconfirmed) return;
    const reason =
      "cursor took the prompt and did nothing, as when one of your beforeSubmitPrompt hooks " +
      `refuses it. Its screen ends:\n${linesOf(drawn.screen).slice(-LAST_LINES).join("\n")}`;
    seen.push({ kind: "ended", ending: { kind: "blocked", reason } });
    [unconfirmed, state] = [false, "idle"];
  }

  async function endingOf({ status }: JsonObject): Promise<TurnEnding> {
    if (status === "aborted") return { kind: "interrupted" };
    // The hook says that it failed, but only the screen says why.
    const failure =
      status === "error"
        ? reportedFailure(path, errorOn(await pane.screen()))
        : failureInReply(path, lastReply);
    return failure ? { kind: "failed", ...failure } : { kind: "completed" };
  }

  async function handle(input: JsonObject): Promise<void> {
    seen.push({ kind: "line", text: JSON.stringify(input) }, ...sightingsOf(input));
    unconfirmed = input.hook_event_name === "beforeSubmitPrompt";
    if (unconfirmed) [state, lastReply, drawn] = ["busy", "", { screen: "", at: 0 }];
    if (input.hook_event_name === "afterAgentResponse") lastReply = asString(input.text) ?? "";
    if (input.hook_event_name !== "stop") return;
    onDisk ||= await isOnDisk(id, env);
    seen.push({ kind: "ended", ending: await endingOf(input) });
    state = "idle";
  }

  return openPaneSession(
    {
      name: "cursor",
      pane,
      get ref() {
        return { id, cwd, memo: { onDisk } };
      },
      steers: false,
      look() {
        for (const { input } of inbox.take())
          handling = handling.then(() => handle(input)).catch(() => {});
        return seen.splice(0);
      },
      /**
       * No hook is sure to fire when a chat is resumed, so cursor counts as ready once its screen
       * is drawn.
       */
      async state() {
        await lookForRefusal();
        const isDrawn = state === "starting" && (await stillFor()) >= SETTLING_MS;
        if (isDrawn && state === "starting") state = "idle";
        return state;
      },
      makeRoom: () => pane.press("C-e", "C-u"),
      // A leading `&` would hand the prompt to an agent in Cursor's cloud.
      pasteFor: (prompt) => pastable(prompt.replace(/^(?=\s*&)/, "Message: "), scratch),
      exitFailure: (exit) => exitFailure(path, exit),
      close: inbox.close,
    },
    options,
  );
}

function linesOf(screen: string): string[] {
  return screen.split("\n").filter((line) => /\w/.test(line));
}

/** From the start of the latest error, or else the screen's last lines. */
function errorOn(screen: string): string {
  const lines = linesOf(screen).slice(-MAX_ERROR_LINES);
  const error = lines.findLastIndex((line) => /^\W*Error: /.test(line));
  return lines.slice(error < 0 ? -LAST_LINES : error).join("\n");
}

async function writePlugin(scratch: string, tell: string): Promise<string> {
  const plugin = await mkdtemp(join(scratch, "plugin-"));
  // A hook that gates an action has to print a verdict, and an empty one leaves it to Cursor.
  const entries = HOOKS.map((name) => [name, [{ command: `${tell}; echo '{}'` }]]);
  const files = [
    [".cursor-plugin", "plugin.json", { name: "awf" }],
    ["hooks", "hooks.json", { version: 1, hooks: Object.fromEntries(entries) }],
  ] as const;
  for (const [folder, name, content] of files) {
    await mkdir(join(plugin, folder));
    await writeFile(join(plugin, folder, name), JSON.stringify(content), { flag: "wx" });
  }
  return plugin;
}

function sightingsOf(input: JsonObject): Sighting[] {
  const text = asString(input.text);
  switch (input.hook_event_name) {
    case "beforeSubmitPrompt":
      return [{ kind: "heard", text: asString(input.prompt) ?? "" }];
    case "afterAgentThought":
      return text ? [{ kind: "reasoning", text }] : [];
    case "afterAgentResponse":
      return text ? [{ kind: "text", text }] : [];
    case "preToolUse": {
      const args = asObject(input.tool_input) ?? {};
      const text = asString(args.command ?? args.pattern ?? args.file_path) ?? JSON.stringify(args);
      return [{ kind: "tool", name: String(input.tool_name).toLowerCase(), text }];
    }
    case "preCompact":
      return [{ kind: "compacted" }];
    case "stop": {
      const usage = {
        inputTokens: asNumber(input.input_tokens) ?? 0,
        cachedInputTokens: asNumber(input.cache_read_tokens) ?? 0,
        outputTokens: asNumber(input.output_tokens) ?? 0,
      };
      return [{ kind: "spent", usage }];
    }
    default:
      return [];
  }
}
