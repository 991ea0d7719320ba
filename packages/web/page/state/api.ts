import { token } from "./settings.ts";

/** The server refused a request. The code `offline` means that the server did not answer. */
export class Refused extends Error {
  readonly code: string;
  /** The whole body of the server's response. */
  readonly body: object;

  constructor(body: { code?: string; error?: string; why?: string }) {
    const { code, error, why } = body;
    super(error ?? why);
    this.code = code ?? "refused";
    this.body = body;
  }
}

export type Query = Readonly<Record<string, string | number | undefined>>;

export async function request(name: string, query: Query, init?: RequestInit): Promise<Response> {
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  const search = new URLSearchParams(given.map(([key, value]) => [key, String(value)]));
  const headers = {
    authorization: `Bearer ${token.peek()}`,
    "content-type": "application/json",
    ...init?.headers,
  };
  const response = await fetch(`api/${name}?${search}`, { ...init, headers }).catch(() => {});
  if (response?.ok) return response;
  const offline = { code: "offline", error: "awf serve did not answer. Check that it is running." };
  const failure = await response?.json().catch(() => undefined);
  throw new Refused(failure?.v ? failure : offline);
}

export async function get<Body>(name: string, query: Query): Promise<Body> {
  return (await request(name, query)).json();
}

export async function post<Body>(name: string, body: object): Promise<Body> {
  return (await request(name, {}, { method: "POST", body: JSON.stringify(body) })).json();
}

/** How long an answer, a message or an event may take to be recorded. */
const SEND_MS = 20_000;

/** A `post` with a time limit. After a timeout, the text may or may not have been recorded. */
export async function postOrGiveUp<Body>(
  name: string,
  body: object,
  headers?: HeadersInit,
): Promise<Body> {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), SEND_MS);
  try {
    const init = { method: "POST", headers, body: JSON.stringify(body), signal: giveUp.signal };
    return await (await request(name, {}, init)).json();
  } catch (error) {
    if (!giveUp.signal.aborted) throw error;
    const silence = `awf serve did not answer within ${SEND_MS / 1000} seconds. Check that it is running, and send this again.`;
    throw new Refused({ code: "offline", error: silence });
  } finally {
    clearTimeout(timer);
  }
}

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
