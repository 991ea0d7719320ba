import { randomUUID } from "node:crypto";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { HarnessError, type JsonObject, type McpServer, type SessionOptions } from "@awf/harness";
import { messageOf } from "@awf/harness/internal";

/** claude gives up on a server after 30 s. */
const CONNECT_MS = 30_000;
const LONGEST_START_MS = CONNECT_MS + 10_000;
/**
 * claude logs this line once it has a server's tools. If a version stops logging it, `LISTING_MS`
 * ends the wait.
 */
const LISTED = /MCP server "(.+?)": Channel notifications/;
const LISTING_MS = 5000;
const OUTCOME =
  /\[(DEBUG|ERROR)\] "?MCP server \\?"(.+?)\\?":? (Connection established|Connection failed|Server rejected|Authentication required)(.*)/;

/** The agent's own MCP servers, for one start of claude. */
export class McpServers {
  readonly flags: readonly string[];
  /** Changes to claude's environment. */
  readonly env: Readonly<Record<string, string>>;
  readonly #options: SessionOptions;
  readonly #file: string;
  readonly #pending: Set<string>;
  /** The servers whose tools are not listed yet, with the time at which each connected. */
  readonly #listing = new Map<string, number>();
  readonly #since = performance.now();

  /** The settings hold secrets, so they go in a file and not on the command line. */
  constructor(options: SessionOptions) {
    const servers = options.mcp ?? {};
    this.#options = options;
    this.#pending = new Set(Object.keys(servers));
    this.#file = join(options.scratch, `mcp-${randomUUID()}.json`);
    const any = this.#pending.size > 0;
    this.flags = any ? [`--mcp-config=${this.#file}`] : [];
    // By default claude waits 5 s, and then sends the first request without the server's tools.
    const patience = options.env.MCP_CONNECT_TIMEOUT_MS ?? String(CONNECT_MS);
    this.env = any
      ? { MCP_CONNECT_TIMEOUT_MS: patience, CLAUDE_CODE_DEBUG_LOG_LEVEL: "debug" }
      : {};
    if (!any) return;
    try {
      const settings = JSON.stringify({ mcpServers: mapValues(servers, settingsOf) });
      writeFileSync(this.#file, settings, { flag: "wx", mode: 0o600 });
    } catch (cause) {
      const reason = `Could not give claude its MCP servers: ${messageOf(cause)}`;
      throw new HarnessError({ reason, retryable: false }, { cause });
    }
  }

  get connecting(): boolean {
    return this.#pending.size > 0 && performance.now() - this.#since < LONGEST_START_MS;
  }

  /**
   * Whether some tools are not listed yet. Only the terminal interface would send a prompt without
   * them.
   */
  get listing(): boolean {
    return [...this.#listing.values()].some((since) => performance.now() - since < LISTING_MS);
  }

  /**
   * Reads the servers' states from the log. The `mcp_status` request would also print their
   * headers.
   */
  readDebugLog(lines: readonly string[]): void {
    for (const line of this.#pending.size + this.#listing.size > 0 ? lines : []) {
      this.#listing.delete(LISTED.exec(line)?.[1] ?? "");
      const [, level, name = "", outcome, details] = OUTCOME.exec(line) ?? [];
      // A failure is logged twice, and the first may be followed by another try.
      if (outcome === "Connection failed" && level === "DEBUG") continue;
      if (!this.#pending.delete(name)) continue;
      if (outcome === "Connection established") this.#listing.set(name, performance.now());
      else this.#warnOf(name, `${outcome}${details}`);
    }
    if (this.connecting) return;
    for (const name of this.#pending) this.#warnOf(name, "It has not connected in time.");
    this.#pending.clear();
  }

  #warnOf(name: string, cause: string): void {
    this.#options.warn?.(`claude works without the MCP server ${name}. ${cause}`);
  }

  /** Resolves when every server has connected or failed. */
  async connected(newLines: () => string[], signal: AbortSignal): Promise<void> {
    while (this.#pending.size > 0 && !signal.aborted) {
      this.readDebugLog(newLines());
      if (this.connecting) await sleep(25);
    }
  }

  /** Call once claude has read the settings, or has exited. */
  removeFile(): void {
    try {
      rmSync(this.#file, { force: true });
    } catch {
      // The agent has put something else there.
    }
  }
}

/** The permission rules that allow every tool of these servers. */
export function mcpRules({ mcp = {} }: SessionOptions): string[] {
  return Object.keys(mcp).map((name) => `mcp__${name.replace(/[^\w-]/g, "_")}`);
}

/** Without `alwaysLoad`, the model would have to search for the tools. */
function settingsOf(server: McpServer): JsonObject {
  if ("url" in server) {
    // claude expands a header twice.
    const headers = mapValues(server.headers ?? {}, (value) => literal(literal(value)));
    return { type: "http", url: literal(server.url), headers, alwaysLoad: true };
  }
  return {
    command: literal(server.command),
    args: (server.args ?? []).map(literal),
    env: mapValues(server.env ?? {}, literal),
    alwaysLoad: true,
  };
}

/**
 * Escapes `${NAME}`. claude has no escape for it, so the `$` becomes the default of an unset
 * variable.
 */
function literal(text: string): string {
  return text.split("${").join(`\${AWF_NEVER_SET:-$}{`);
}

function mapValues<From, To>(
  record: Readonly<Record<string, From>>,
  change: (value: From) => To,
): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));
}
