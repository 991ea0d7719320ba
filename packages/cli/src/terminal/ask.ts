import { createInterface } from "node:readline";
import { inForeground } from "./foreground.ts";
import { stderr } from "./output.ts";

/** Whether someone can see what this process prints, and type to it. */
export function atTerminal(): boolean {
  return process.stdin.isTTY && process.stderr.isTTY && inForeground();
}

/**
 * Asks until the answer is yes or no. Enter alone returns `usual`, and Ctrl-D returns `undefined`.
 */
export async function askYesOrNo(question: string, usual: boolean): Promise<boolean | undefined> {
  const prompt = () => stderr.raw(`${question} ${usual ? "[Y/n]" : "[y/N]"} `);
  // Leave line editing to the terminal, so that Ctrl-C still ends the process.
  const lines = createInterface({ input: process.stdin, terminal: false });
  try {
    prompt();
    for await (const line of lines) {
      const answer = line.trim().toLowerCase();
      if (answer === "") return usual;
      if (["y", "yes", "n", "no"].includes(answer)) return answer.startsWith("y");
      prompt();
    }
    stderr.raw("\n");
    return undefined;
  } finally {
    lines.close();
  }
}
