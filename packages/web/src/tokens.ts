import { createHash, timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { HttpRefusal, usage } from "./responses.ts";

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

function digest(text: string): Buffer {
  return createHash("sha256").update(text).digest();
}
