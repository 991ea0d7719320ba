import { createHash, timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { isOrigin } from "@awf/runner/internal/links";
import { HttpRefusal, usage } from "./responses.ts";

const LOOPBACK = ["localhost", "127.0.0.1", "::1"];

/** What the operator calls this server. */
export interface Names {
  readonly host: string;
  readonly origin?: URL;
}

/**
 * Gives the request's URL, unless another site made the request or pointed a name of its own at
 * this address. Any port will do, since a forwarded one differs.
 */
export function checkAddressing(request: IncomingMessage, names: Names): URL {
  const { host = "", origin } = request.headers;
  const base = `http://${host}`;
  const addressed = /^[\w.:[\]-]+$/.test(host) && URL.canParse(base) ? new URL(base) : undefined;
  const known = [...LOOPBACK, names.host, names.origin?.hostname, request.socket.localAddress];
  if (!addressed || !known.some((name) => name && bare(name) === bare(addressed.hostname))) {
    throw forbidden(`This server does not answer to the host ${JSON.stringify(host)}.`);
  }
  if (origin !== undefined && origin !== addressed.origin && origin !== names.origin?.origin) {
    throw forbidden(`This server takes no request from the origin ${JSON.stringify(origin)}.`);
  }
  if (!request.url?.startsWith("/")) throw usage("The request's target is not a path.");
  return new URL(addressed.origin + request.url);
}

/** Who makes a call, by the token that it carries. */
export type Caller = "operator" | "webhook";

export interface Tokens {
  readonly operator: string;
  readonly webhook?: string;
}

export function tokensOf(operator: string, webhook: string | undefined): Tokens {
  if (webhook === operator)
    throw usage("The webhook's token is the same as the main one. Give it one of its own.");
  return { operator, webhook: webhook === undefined ? undefined : usableToken(webhook) };
}

export function bearerOf({ headers }: IncomingMessage): string {
  return /^Bearer +(\S+)$/i.exec(headers.authorization ?? "")?.[1] ?? "";
}

export function callerOf(request: IncomingMessage, { operator, webhook }: Tokens): Caller {
  const offered = bearerOf(request);
  const matches = (token: string) => timingSafeEqual(digest(offered), digest(token));
  if (matches(operator)) return "operator";
  if (webhook !== undefined && matches(webhook)) return "webhook";
  throw new HttpRefusal(
    401,
    "unauthorized",
    "Send the token that `awf serve` printed, as `Authorization: Bearer TOKEN`.",
    { "www-authenticate": "Bearer" },
  );
}

export function usableToken(token: string): string {
  if (/^[\w.~+/=-]{16,}$/.test(token)) return token;
  throw usage(
    "A token has 16 or more letters, digits or . _ ~ + / = -. `openssl rand -hex 24` makes one.",
  );
}

export function originOf(origin: string): URL {
  if (isOrigin(origin)) return new URL(origin);
  throw usage(
    `${JSON.stringify(origin)} is not an origin. Give a scheme and a host with no path, such as https://awf.example.com.`,
  );
}

function forbidden(cause: string): HttpRefusal {
  return new HttpRefusal(403, "forbidden", `${cause} If it is yours, name it with --origin.`);
}

/** Without the brackets of an IPv6 address, or the IPv6 form of an IPv4 one. */
function bare(name: string): string {
  return name.toLowerCase().replace(/^\[|\]$|^::ffff:/g, "");
}

function digest(text: string): Buffer {
  return createHash("sha256").update(text).digest();
}
