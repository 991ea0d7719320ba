import { statSync } from "node:fs";
import { resolve } from "node:path";
import { messageOf } from "@awf/core";

/**
 * Why `program` did not start. The error code alone cannot tell a missing program from a missing
 * folder.
 */
export function startFailure(program: string, cwd: string, error: unknown): string {
  return `could not start: ${folderProblem(cwd) ?? programProblem(program, cwd, error)}`;
}

function folderProblem(cwd: string): string | undefined {
  const found = statOf(cwd);
  if (!found) return `the folder ${cwd} does not exist`;
  return found.isDirectory() ? undefined : `${cwd} is not a folder`;
}

function programProblem(program: string, cwd: string, error: unknown): string {
  const { code, originalMessage } = error as { code?: string; originalMessage?: string };
  if (code === "EACCES") return `${program} is not executable`;
  if (code === "E2BIG") return "its arguments are too long. Pass long text as `input`";
  if (code !== "ENOENT") return originalMessage || messageOf(error);
  if (program.includes("/") && statOf(resolve(cwd, program)))
    return `the interpreter on the first line of ${program} was not found`;
  const missing = `the program "${program}" was not found${program.includes("/") ? "" : " on PATH"}`;
  return /\s/.test(program) ? `${missing}. Give each word as its own item of the list` : missing;
}

function statOf(path: string): ReturnType<typeof statSync> {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}
