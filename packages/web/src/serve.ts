import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { createClient, keepTicking, type RecordOptions, type Ticked } from "@awf/client";
import { createApp } from "./app.ts";
import { loadAssets } from "./assets.ts";
import { respond } from "./listener.ts";
import { originOf } from "./origins.ts";
import { usage } from "./responses.ts";
import { tokensOf, usableToken } from "./tokens.ts";

/** How long a closing server waits for a caller that has stopped reading. */
const STALLED_MS = 1000;

export interface ServeOptions extends RecordOptions {
  /** The address to listen on. Default: `127.0.0.1`. */
  readonly host?: string;
  /** 0 takes a free one. Default: 4810. */
  readonly port?: number;
  /** What every API call must carry. Default: a random one. */
  readonly token?: string;
  /** A second token, which can only start the listed workflows and send events to their runs. */
  readonly webhookToken?: string;
  /** Where a proxy or a tunnel offers the server, such as `https://awf.example.com`. */
  readonly origin?: string;
  /** Called for each due run that was woken, or could not be. */
  readonly onTick?: (ticked: Ticked) => void;
}

export interface Serving {
  /** Has no path and no token. The page signs in from `{url}/#token={token}`. */
  readonly url: string;
  readonly token: string;
  /** Ends the streams, and lets the calls that are under way finish. */
  close(): Promise<void>;
}

/** Serves the inbox page and its API, and wakes each run when it is due. */
export async function serve(options: ServeOptions = {}): Promise<Serving> {
  const {
    host = "127.0.0.1",
    port = 4810,
    token: given,
    webhookToken,
    origin,
    onTick,
    ...record
  } = options;
  const token = given === undefined ? randomBytes(24).toString("base64url") : usableToken(given);
  const tokens = tokensOf(token, webhookToken);
  const names = { host, origin: origin === undefined ? undefined : originOf(origin) };
  const app = createApp(await loadAssets(), tokens);
  const client = createClient(record);
  const closing = new AbortController();
  const underWay = new Map<Promise<void>, () => void>();

  const server = createServer({ requestTimeout: 60_000 }, (incoming, outgoing) => {
    const over = new AbortController();
    if (closing.signal.aborted) over.abort();
    outgoing.on("close", () => over.abort());
    const bindings = { incoming, client, record, signal: over.signal };
    const call = respond(app, names, bindings, outgoing).finally(() => underWay.delete(call));
    underWay.set(call, () => {
      over.abort();
      outgoing.setTimeout(STALLED_MS, () => outgoing.headersSent && outgoing.destroy());
    });
  });
  const url = await listen(server, host, port);
  const ticking = (async () => {
    for await (const ticked of keepTicking({ ...record, signal: closing.signal })) onTick?.(ticked);
  })();

  return {
    url,
    token,
    async close() {
      closing.abort();
      const closed = new Promise((resolve) => server.close(resolve));
      for (const abortCall of underWay.values()) abortCall();
      await Promise.all([ticking, ...underWay.keys()]);
      await client.close();
      server.closeAllConnections();
      await closed;
    },
  };
}

async function listen(server: Server, host: string, port: number): Promise<string> {
  // To Node, a blank host means every address.
  if (host.trim() === "") throw usage("The host is blank. Leave it out to listen on loopback.");
  if (!Number.isInteger(port) || port < 0 || port > 65_535)
    throw usage("The port is a whole number from 0 to 65535. 0 takes a free one.");
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw usage(
      code === "EADDRINUSE"
        ? `Port ${port} is in use, perhaps by another \`awf serve\`. Name another with --port; 0 takes a free one.`
        : `awf cannot listen on ${host}, port ${port} (${message}). Check --host and --port.`,
    );
  }
  const bound = server.address() as AddressInfo;
  const address = { "0.0.0.0": "127.0.0.1", "::": "::1" }[bound.address] ?? bound.address;
  return `http://${address.includes(":") ? `[${address}]` : address}:${bound.port}`;
}
