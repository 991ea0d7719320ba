import { randomBytes } from "node:crypto";
import { lstatSync, readdirSync, unlinkSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { JsonObject } from "@awf/core";
import { shellWords } from "@awf/core/internal";
import { writePrivateFile } from "../private-file.ts";
import { readJsonFile } from "./regular-file.ts";

/** The timeout to give an `ask` hook. Near the longest timer, since a question may be open for days. */
export const ASK_TIMEOUT_S = 2_000_000;

const MAX_CALLS_PER_TAKE = 64;
const COLLECTION_MS = 10_000;

const GONE = '[ -e "$0" ] || exit 0';
const RECEIVE = `[ -e "$0" ] || exec cat >/dev/null; f=$0.$$; cat >"$f" || exit 0`;
const TELL = `${RECEIVE}; mv "$f" "$f.tell"; exit 0`;
const ASK = `${RECEIVE}; mv "$f" "$f.ask"; until [ -e "$f.reply" ]; do ${GONE}; sleep 0.1; done; cat "$f.reply"; rm -f "$f.reply"`;

/**
 * Carries calls from a CLI's hooks to its adapter. It uses files, because they work in any sandbox.
 * The agent can write those files too, so trust a call no more than you trust the agent.
 */
export interface HookInbox {
  /** A shell command that sends the adapter the JSON object on its standard input. */
  readonly tell: string;
  /**
   * Like `tell`, and then waits for the reply and prints it. Prints nothing if the inbox is closed.
   */
  readonly ask: string;
  /**
   * For a hook that is not a command: a file that exists while the inbox is open. The hook writes
   * its call to a file, and renames that to `<path>.<id>.tell` or `<path>.<id>.ask`. The reply
   * appears as `<path>.<id>.reply`, which the hook removes.
   */
  readonly path: string;
  /** The calls that have come since the last time, oldest first. Never throws. */
  take(): HookCall[];
  close(): void;
}

export interface HookCall {
  /** Empty for a file that is not regular, is over 16 MiB, or holds no JSON object. */
  readonly input: JsonObject;
  /** Answers an `ask`, with nothing if there is no `output`. False if no hook collects it. */
  reply(output?: JsonObject): Promise<boolean>;
}

/**
 * Keeps its files directly in `folder`, because the agent could replace a subfolder with a symlink.
 */
export function openHookInbox(folder: string): HookInbox {
  const path = join(folder, `hook-${randomBytes(6).toString("hex")}`);
  const isCall = new RegExp(`^${basename(path)}\\.\\d+\\.(tell|ask)$`);
  const unremovable = new Set<string>();
  let open = true;
  writeFileSync(path, "", { flag: "wx" });

  async function reply(call: string, output: JsonObject | undefined): Promise<boolean> {
    if (!open || !call.endsWith(".ask")) return false;
    const file = call.replace(/ask$/, "reply");
    const written = succeeds(() => writePrivateFile(file, output ? JSON.stringify(output) : ""));
    for (let waited = 0; written && open && waited < COLLECTION_MS; waited += 20) {
      await sleep(20, undefined, { ref: false });
      if (!succeeds(() => lstatSync(file))) return true;
    }
    succeeds(() => unlinkSync(file));
    return false;
  }

  function collect(file: string): HookCall {
    const input = readJsonFile(file) ?? {};
    if (!succeeds(() => unlinkSync(file))) unremovable.add(file);
    return { input, reply: (output) => reply(file, output) };
  }

  function take(): HookCall[] {
    const calls: { file: string; at: number; id: number }[] = [];
    succeeds(() => {
      for (const name of readdirSync(folder)) {
        const file = join(folder, name);
        if (!isCall.test(name) || unremovable.has(file)) continue;
        calls.push({ file, at: lstatSync(file).mtimeMs, id: Number(name.split(".")[1]) });
      }
    });
    calls.sort((a, b) => a.at - b.at || a.id - b.id);
    return calls.slice(0, MAX_CALLS_PER_TAKE).map(({ file }) => collect(file));
  }

  // Through `sh`, since a CLI may run its hooks in the user's own shell.
  const command = (script: string) => shellWords(["/bin/sh", "-c", script, path]);
  return {
    tell: command(TELL),
    ask: command(ASK),
    path,
    take,
    close() {
      open = false;
      succeeds(() => unlinkSync(path));
    },
  };
}

function succeeds(action: () => unknown): boolean {
  try {
    action();
    return true;
  } catch {
    return false;
  }
}
