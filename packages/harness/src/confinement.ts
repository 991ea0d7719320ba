import { readFile } from "node:fs/promises";
import type { Environment, SessionOptions } from "./contract.ts";

/** What a CLI needs in order to work inside a sandbox, where `HOME` is a folder of its agent's own. */
export interface Confinement {
  /**
   * The names in a project from which the CLI takes commands to run, such as its hooks. No
   * sandboxed agent may write them, since the CLI may later start there with no sandbox.
   */
  readonly projectSettings: readonly string[];
  /** The folders in its home that hold its sessions. A fork starts with a copy of them. */
  readonly sessions?: readonly string[];
  /** Asked before each start of the CLI. `env` is as outside, with the user's own `HOME`. */
  needs(agent: Pick<SessionOptions, "cwd" | "channel" | "env" | "model">): Promise<Needs>;
}

export interface Needs {
  /** Where its model is: each a host, `host:port` or `*.domain`. */
  readonly domains: readonly string[];
  /**
   * Its login and settings, as text by path within the agent's home; `undefined` removes a file.
   * The agent can read them. Leave out refresh tokens: using one may end the user's own login.
   */
  readonly files: Readonly<Record<string, string | undefined>>;
  /** Changes to its environment; `undefined` removes a variable. */
  readonly env?: Environment;
  /** Absolute paths that it must read, besides its own program. */
  readonly read?: readonly string[];
}

/** The `host:port` of an HTTP URL, as a list of one; empty for anything else. */
export function domainOf(url: unknown): string[] {
  if (typeof url !== "string" || !URL.canParse(url)) return [];
  const { protocol, hostname, port } = new URL(url);
  if (protocol !== "http:" && protocol !== "https:") return [];
  return [`${hostname}:${port || (protocol === "http:" ? 80 : 443)}`];
}

/** The text of one of a CLI's settings files, or `undefined` when the user has none. */
export async function readSettings(file: string): Promise<string | undefined> {
  try {
    return (await readFile(file, "utf8")).replace(/^\uFEFF/, "");
  } catch (error) {
    if (["ENOENT", "ENOTDIR"].includes((error as NodeJS.ErrnoException).code ?? "")) return;
    throw error;
  }
}
