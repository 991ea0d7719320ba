import type { IncomingMessage } from "node:http";
import { isOrigin } from "@awf/runner/internal/links";
import { HttpRefusal, usage } from "./responses.ts";

const LOOPBACK = ["localhost", "127.0.0.1", "::1"];

/** The names by which this server may be addressed, besides the loopback ones. */
export interface ServerNames {
  readonly host: string;
  readonly origin?: URL;
}

/**
 * Returns the request's URL. Throws on a cross-origin request, and on an unknown `Host`, which may
 * be DNS rebinding. The port is not checked, since port forwarding changes it.
 */
export function checkHostAndOrigin(request: IncomingMessage, names: ServerNames): URL {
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
