import type { SessionOptions } from "./contract.ts";

/** A shorter value, such as `true`, would match ordinary words. */
const SHORTEST_SECRET = 8;

/** Hides the values of these servers' `env` and `headers`, which an error may quote. */
export function withoutMcpSecrets(text: string, mcp: SessionOptions["mcp"] = {}): string {
  return Object.values(mcp)
    .flatMap((server) => Object.values(("url" in server ? server.headers : server.env) ?? {}))
    .flatMap((value) => [value, JSON.stringify(value).slice(1, -1), value.replace(/^\w+ /, "")])
    .filter((secret) => secret.length >= SHORTEST_SECRET)
    .sort((a, b) => b.length - a.length)
    .reduce((rest, secret) => rest.replaceAll(secret, "[secret]"), text);
}
