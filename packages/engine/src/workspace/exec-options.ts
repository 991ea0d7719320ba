import { parseDuration, type ShellCommand } from "@awf/core";
import type { ExecOptions } from "@awf/workflow";
import { isCommand, isObject, isProcessText } from "../schemas/forms.ts";
import { checkOptions, misuse } from "../schemas/misuse.ts";

/**
 * Throws on invalid arguments to `wf.exec`. No error quotes a variable's value or the input, which
 * may be secrets.
 */
export function checkExec(command: ShellCommand, options: ExecOptions): void {
  if (!isCommand(command)) throw misuse(commandProblem(command));
  if (Array.isArray(options))
    throw misuse('wf.exec takes the program and its arguments as one list: ["git", "push"].');
  checkOptions("wf.exec", options, ["cwd", "env", "input", "timeout", "reject", "undoable"]);
  const { cwd, env, input, timeout, reject } = options;
  if (cwd !== undefined && (!isProcessText(cwd) || cwd === ""))
    throw misuse("The `cwd` of wf.exec must be a folder's path. For a worktree, give its `cwd`.");
  if (env !== undefined) checkEnv(env);
  if (input !== undefined && typeof input !== "string")
    throw misuse("The `input` of wf.exec must be a string.");
  if (timeout !== undefined && parseDuration(timeout, "The `timeout` of wf.exec") === 0)
    throw misuse("The `timeout` of wf.exec is zero. For no limit, leave it out.");
  if (reject !== undefined && typeof reject !== "boolean")
    throw misuse("The `reject` of wf.exec must be true or false.");
}

/** Says what is wrong with a value that `isCommand` has refused. */
function commandProblem(command: unknown): string {
  const words: unknown[] = Array.isArray(command) ? command : [command];
  const [program] = words;
  if (typeof program !== "string" || program.trim() === "")
    return 'wf.exec takes a command first: a list of words, as in ["git", "push"], or a string for the shell.';
  const index = words.findIndex((word) => !isProcessText(word));
  const word = words[index];
  if (typeof word === "string")
    return "A command cannot hold a NUL character. Pass such text to wf.exec as `input`.";
  const found = word === undefined || word === null ? word : `of type ${typeof word}`;
  return `Word ${index + 1} of the command "${program}" is ${found}. Each must be a string.`;
}

function checkEnv(env: unknown): void {
  if (!isObject(env)) throw misuse('The `env` of wf.exec must be an object, as in { CI: "1" }.');
  for (const [name, value] of Object.entries(env)) {
    if (!/^[^=\0]+$/.test(name))
      throw misuse("A name in the `env` of wf.exec is empty, or holds = or a NUL character.");
    if (value !== undefined && !isProcessText(value)) {
      throw misuse(
        `${name} in the \`env\` of wf.exec must be a string with no NUL character, or undefined.`,
      );
    }
  }
}
