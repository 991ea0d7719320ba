import type { Dirent } from "node:fs";
import { parseFileName, STATUS_FILE } from "../protocol.ts";
import type { Request } from "../wire.ts";
import { parseRequest } from "./parse-request.ts";
import type { UntrustedFolder } from "./untrusted-folder.ts";

export type Arrival =
  | { readonly id: string; readonly request: Request }
  /** Has an `id` if a `wfa` process may be waiting for the response. */
  | { readonly id?: string; readonly problem: string };

/**
 * Removes an entry from the folder, and returns its request or its problem. Returns `undefined` if
 * the entry belongs there, or if `wfa` withdraws it first. `taken` holds the ids already seen, so
 * that no request is applied twice.
 */
export function take(
  folder: UntrustedFolder,
  entry: Dirent<Buffer>,
  taken: Set<string>,
): Arrival | undefined {
  const name = entry.name.toString();
  // Sandboxes make mount points such as `.git` in every writable folder, and need them to stay.
  if (name.startsWith(".")) return undefined;
  const arrival = entry.isFile()
    ? inspect(folder, name, taken)
    : { problem: "is not a regular file" };
  if (!arrival || !folder.remove(entry.name)) return undefined;
  if (arrival.id !== undefined) taken.add(arrival.id);
  if ("request" in arrival) return arrival;
  return { ...arrival, problem: `${printable(name)} ${arrival.problem}` };
}

function inspect(folder: UntrustedFolder, name: string, taken: Set<string>): Arrival | undefined {
  if (name === STATUS_FILE) return undefined;
  const file = parseFileName(name);
  if (!file) return { problem: "is not a request" };
  if (file.kind !== "request") return undefined;
  const { id } = file;
  if (taken.has(id)) return { problem: "repeats an earlier request" };
  const content = folder.read(name);
  if ("problem" in content) return { id, problem: content.problem };
  const request = parseRequest(content.bytes);
  return request ? { id, request } : { id, problem: "is not a request" };
}

/** The agent chose the name, and it may be shown in a terminal. */
function printable(name: string): string {
  return JSON.stringify(name.replace(/[^ -~]/g, "?"));
}
