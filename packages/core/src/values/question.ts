/** A question from an agent, or from `wf.agents.human`. */
export interface Question {
  /** The question. */
  readonly text: string;
  /** The answers that the asker suggests. Any other answer is allowed too. */
  readonly options: readonly string[];
}

/** Turns a bare number into that option, counting from 1, unless the number is itself an option. */
export function pickOption(line: string, options: readonly string[]): string {
  const typed = line.trim();
  if (!/^[1-9]\d*$/.test(typed) || options.includes(typed)) return line;
  return options[Number(typed) - 1] ?? line;
}

export const PERMISSION_OPTIONS: readonly string[] = ["allow", "deny"];

/** Anything but a plain yes is a no, so "allow, but only in /tmp" allows nothing. */
export function permits(answer: string): boolean {
  return /^(allow|yes|y)[.!]?$/i.test(pickOption(answer, PERMISSION_OPTIONS).trim());
}
