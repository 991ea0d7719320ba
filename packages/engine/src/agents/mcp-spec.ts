import { resolve } from "node:path";
import type { McpServer } from "@awf/harness";
import type { AgentSpec } from "@awf/workflow";
import { isObject } from "../schemas/forms.ts";
import { checkOptions, misuse } from "../schemas/misuse.ts";

/** A server's name becomes part of its tools' names, in which two underscores separate the parts. */
const NAME = /^(?!.*__)[A-Za-z0-9][\w-]{0,31}$/;
const FORMS = "{ command, args?, env? } or { url, headers? }";

/** Checks the agent's `mcp` option. No error repeats a value, because values may be secrets. */
export function mcpServersOf(
  { key, mcp = {} }: AgentSpec,
  base: string,
): Record<string, McpServer> {
  if (!isObject(mcp)) throw misuse(`The \`mcp\` of ${key} maps each server's name to ${FORMS}.`);
  return Object.fromEntries(
    Object.entries(mcp).map(([name, server]) => {
      if (!NAME.test(name)) {
        throw misuse(
          `${JSON.stringify(name)} cannot be the name of an MCP server: use up to 32 letters, digits, - and single _.`,
        );
      }
      return [name, serverOf(`The MCP server ${name} of ${key}`, server, base)];
    }),
  );
}

function serverOf(what: string, server: McpServer, base: string): McpServer {
  if (!isObject(server) || "url" in server === "command" in server)
    throw misuse(`${what} must be ${FORMS}.`);
  if ("url" in server) {
    checkOptions(what, server, ["url", "headers"]);
    if (typeof server.url !== "string" || !/^https?:$/.test(URL.parse(server.url)?.protocol ?? ""))
      throw misuse(`${what} needs a \`url\` that starts with http:// or https://.`);
    checkStrings(what, "headers", server.headers);
    const [broken] =
      Object.entries(server.headers ?? {}).find(([, value]) => /[\r\n\0]/.test(value)) ?? [];
    if (broken) throw misuse(`${what} has a line break in its header ${broken}. Trim the value.`);
    return server;
  }
  checkOptions(what, server, ["command", "args", "env"]);
  const { command, args = [] } = server;
  if (typeof command !== "string" || command.trim() === "")
    throw misuse(`${what} needs a \`command\`, such as "npx".`);
  if (!Array.isArray(args) || args.some((arg) => typeof arg !== "string"))
    throw misuse(`${what} takes \`args\` as a list of strings.`);
  checkStrings(what, "env", server.env);
  return { ...server, command: command.includes("/") ? resolve(base, command) : command };
}

function checkStrings(what: string, option: string, given: unknown = {}): void {
  if (!isObject(given)) throw misuse(`${what} takes \`${option}\` as an object of strings.`);
  const [name, value] = Object.entries(given).find(([, it]) => typeof it !== "string") ?? [];
  if (name === undefined) return;
  const advice = value === undefined ? "Set the variable that it comes from." : "Make it a string.";
  throw misuse(`${what} has no text for ${name} in its \`${option}\`. ${advice}`);
}
