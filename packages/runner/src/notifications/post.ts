import { messageOf } from "@awf/core";
import type { NotifyItem } from "@awf/workflow";
import { payloadOf } from "./formats.ts";
import type { UrlDestination } from "./target.ts";

/** The server answered, and did not take the notification. */
export class Rejection extends Error {
  /** From its `Retry-After` header. */
  readonly retryAfterMs: number;

  constructor({ status, headers }: Response) {
    const redirect = status >= 300 && status < 400 ? ", a redirect, which awf does not follow" : "";
    super(`it answered with HTTP ${status}${redirect}`);
    this.retryAfterMs = Number(headers.get("retry-after")) * 1000 || 0;
  }
}

export async function post(
  destination: UrlDestination,
  item: NotifyItem,
  signal: AbortSignal,
): Promise<void> {
  const payload = payloadOf(destination.format, item);
  const url = new URL(destination.url);
  const headers = new Headers(payload.headers);
  // `fetch` refuses a URL that has a login in it.
  if (url.username || url.password) {
    const login = decodeURIComponent(`${url.username}:${url.password}`);
    headers.set("authorization", `Basic ${Buffer.from(login).toString("base64")}`);
    url.username = "";
    url.password = "";
  }
  for (const [name, value] of Object.entries(destination.headers)) headers.set(name, value);

  // A redirect would turn the POST into a GET, or take the headers to another host.
  const request = {
    method: "POST",
    headers,
    body: payload.body,
    redirect: "manual",
    signal,
  } as const;
  const response = await fetch(url, request).catch((error) => {
    throw new Error(
      `it could not be reached (${error.cause?.code ?? messageOf(error.cause ?? error)})`,
    );
  });
  await response.body?.cancel().catch(() => undefined);
  if (!response.ok) throw new Rejection(response);
}
