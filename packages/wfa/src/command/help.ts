import { commands } from "./commands.ts";

const NOTES = `Text is one quoted argument, or standard input (<<'EOF' ... EOF). After --, nothing is a flag.
Exit 0 means accepted, 1 refused, 2 a mistake in usage.
`;

/** `--help` counts only as the sole argument, because a result may have a field named `help`. */
export function asksForHelp(args: readonly string[]): boolean {
  return args.length === 1 && (args[0] === "--help" || args[0] === "-h");
}

/** Describes the command with this name, or all of them if there is none. */
export function help(topic = ""): string {
  const shown = [...commands].filter(([name]) => name === topic || !commands.has(topic));
  const rows = shown.map(
    ([name, command]) => `wfa ${name} ${command.synopsis}\n    ${command.summary}\n`,
  );
  return `${rows.join("")}\n${NOTES}`;
}
