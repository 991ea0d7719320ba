import { AwfError, messageOf } from "@awf/core";

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: "does not exist. Check the path",
  ENOTDIR: "is not in a folder, or is not one. Check the path",
  EISDIR: "is a folder. Name a file in it",
  EACCES: "may not be read. Check its permissions",
};

/** The `usage` error for a path that the operator gave; `what` starts the sentence. */
export function unreadable(what: string, error: unknown): AwfError {
  const cause = CAUSES[(error as NodeJS.ErrnoException).code ?? ""];
  return new AwfError("usage", `${what} ${cause ?? `cannot be read: ${messageOf(error)}`}.`);
}
