import { token } from "./stored.ts";

/** The server said no, or with the code `offline` said nothing. */
export class Refused extends Error {
  readonly code: string;

  constructor({ code, error, why }: { code?: string; error?: string; why?: string }) {
    super(error ?? why);
    this.code = code ?? "refused";
  }
}

export type Query = Readonly<Record<string, string | number | undefined>>;

export async function request(name: string, query: Query, init?: RequestInit): Promise<Response> {
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  const search = new URLSearchParams(given.map(([key, value]) => [key, String(value)]));
  const headers = { authorization: `Bearer ${token.peek()}`, "content-type": "application/json" };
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

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
