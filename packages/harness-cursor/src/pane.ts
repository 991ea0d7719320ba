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
import { isOnDisk } from "./chats.ts";
import { exitFailure, reportedFailure } from "./failures.ts";
import { chatFlags, findChat } from "./session.ts";

/** One name that Cursor does not know would void them all. */
const HOOKS = [
  "beforeSubmitPrompt",
  "preToolUse",
  "afterAgentThought",
  "afterAgentResponse",
  "stop",
];
const SETTLING_MS = 500;
const ERROR_LINES = 6;

/** Cursor's terminal interface. Its hooks come in a plugin, which it loads for one process alone. */
export async function openInPane(path: string, options: PaneSessionOptions): Promise<PaneSession> {
  const { cwd, env, scratch } = options;
  let { id, onDisk } = await findChat(path, options);
  const inbox = openHookInbox(scratch);
  const plugin = await writePlugin(scratch, inbox.tell);
  const pane = await options.startPane(path, [...chatFlags(id, options), `--plugin-dir=${plugin}`]);
  const seen: Sighting[] = [];
  let hearing = Promise.resolve();
  let state: PaneState = "starting";
  let drawn = { screen: "", at: 0 };

  async function endingOf({ status }: JsonObject): Promise<TurnEnding> {
    if (status === "aborted") return { kind: "interrupted" };
    if (status !== "error") return { kind: "completed" };
    // The hook says that it failed, but only the screen says why.
    const lines = (await pane.screen()).split("\n").filter((line) => /\w/.test(line));
    return { kind: "failed", ...reportedFailure(path, lines.slice(-ERROR_LINES).join("\n")) };
  }

  async function hear(input: JsonObject): Promise<void> {
    seen.push({ kind: "line", text: JSON.stringify(input) }, ...sightingsOf(input));
    if (input.hook_event_name === "beforeSubmitPrompt") state = "busy";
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
          hearing = hearing.then(() => hear(input)).catch(() => {});
        return seen.splice(0);
      },
      /** No hook is sure to fire when a chat is resumed, so it is ready once it has been drawn. */
      async state() {
        if (state !== "starting") return state;
        const screen = await pane.screen();
        if (screen === "" || screen !== drawn.screen) drawn = { screen, at: performance.now() };
        if (state === "starting" && performance.now() - drawn.at >= SETTLING_MS) state = "idle";
        return state;
      },
      makeRoom: () => pane.press("C-e", "C-u"),
      pasteFor: (prompt) => pastable(prompt, scratch),
      exitFailure: (exit) => exitFailure(path, exit),
      close: inbox.close,
    },
    options,
  );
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
