/** The `host:port` of an HTTP URL, as a list of one; empty for anything else. */
export function domainOf(url: unknown): string[] {
  if (typeof url !== "string" || !URL.canParse(url)) return [];
  const { protocol, hostname, port } = new URL(url);
  if (protocol !== "http:" && protocol !== "https:") return [];
  return [`${hostname}:${port || (protocol === "http:" ? 80 : 443)}`];
}
