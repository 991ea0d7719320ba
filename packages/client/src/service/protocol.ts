// The service and its callers may be different versions of awf, so these shapes only gain things.
import { connect } from "node:net";
import { join } from "node:path";
import { withSocketAddress } from "../liveness/socket-address.ts";
import { awfHome } from "../project/folders.ts";
import type { AwfCommand } from "../spawning/own-awf.ts";

/** A service that is stopped or stuck must not hold up a reply for long. */
const TIMEOUT_MS = 3000;

export type Variables = Readonly<Record<string, string>>;

/** Something has changed in a record, so the service should look at it now. */
export interface News {
  readonly runRoot: string;
  /** The folder whose configuration and `.env` belong to the record. */
  readonly project: string;
  /** A run whose variables the service is to keep, in memory, until the run is over. */
  readonly keep?: { readonly ref: string; readonly variables: Variables };
  /** The awf that sends the news. The service's own may be another project's: older, or deleted. */
  readonly awf?: AwfCommand;
}

export interface ServiceStatus {
  readonly pid: number;
  readonly startedAt: number;
  /** False if the service exits once it has nothing to wait for. */
  readonly stays: boolean;
  /** The records in which it waits for something. */
  readonly records: readonly {
    readonly runRoot: string;
    /** When a timer, a schedule or a notification is next due. */
    readonly nextAt?: number;
    /** The runs whose variables it keeps. */
    readonly kept: readonly string[];
    /** The web page that it keeps served. With the token, a browser signs in. */
    readonly page?: { readonly url: string; readonly token: string };
    /** Why its latest look at the record failed. */
    readonly problem?: string;
  }[];
}

/** What each request carries, and what it is answered with. */
export interface Exchanges {
  readonly news: { readonly request: News; readonly answer: true };
  readonly variables: {
    readonly request: { readonly runRoot: string; readonly ref: string };
    readonly answer: Variables;
  };
  readonly status: { readonly request: object; readonly answer: ServiceStatus };
  /** The answer is everything that the service kept, for the service that replaces it. */
  readonly stop: { readonly request: object; readonly answer: readonly News[] };
}

export type ServiceRequest = {
  [Type in keyof Exchanges]: { readonly type: Type } & Exchanges[Type]["request"];
}[keyof Exchanges];

/** Only its owner may enter this folder. */
export function serviceFolder(home: string = awfHome()): string {
  return join(home, "service");
}

export function serviceSocket(home?: string): string {
  return join(serviceFolder(home), "socket");
}

export function serviceLog(home?: string): string {
  return join(serviceFolder(home), "service.log");
}

/** Sends one request as JSON, and reads the answer. Gives nothing if no service answers. */
export function askService<Type extends keyof Exchanges>(
  type: Type,
  request: Exchanges[Type]["request"],
): Promise<Exchanges[Type]["answer"] | undefined> {
  return withSocketAddress(serviceSocket(), async (address) => {
    const connection = connect(address);
    connection.setTimeout(TIMEOUT_MS, () => connection.destroy());
    connection.end(JSON.stringify({ ...request, type }));
    return JSON.parse((await connection.setEncoding("utf8").toArray()).join(""));
  }).catch(() => undefined);
}
