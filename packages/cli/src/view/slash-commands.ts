import { columns } from "../terminal/columns.ts";

export type SlashCommand =
  | { readonly name: "help" | "detach" | "confirm" | "unknown" }
  /** Without `on`, the command toggles. */
  | { readonly name: "afk"; readonly on?: boolean };

export const HELP: readonly string[] = columns(
  [
    ["/afk [on|off]", "ask me nothing: agents carry on alone"],
    ["/confirm", "agree with what the asking agent assumes"],
    ["/detach", "leave the run going in the background"],
    ["/help", "this list"],
    ["Enter", "answer, or tell the agent in focus"],
    ["Alt-Enter", "start a new line"],
    ["Tab, ↑, ↓", "move the focus"],
    ["Ctrl-C", "cancel the run; again, exit at once"],
  ],
  "  ",
);

/** A path, or a sentence that starts with one, is not a command. */
export function readCommand(line: string): SlashCommand | undefined {
  const [, name, word] = /^\/([a-z]+)(?: +(\S+))?$/.exec(line.trim().toLowerCase()) ?? [];
  if (name === undefined) return undefined;
  if (name === "help") return { name };
  if ((name === "afk" || name === "detach" || name === "confirm") && word === undefined)
    return { name };
  if (name === "afk" && (word === "on" || word === "off")) return { name, on: word === "on" };
  return { name: "unknown" };
}
