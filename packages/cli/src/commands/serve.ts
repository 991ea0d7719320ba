import { once } from "node:events";
import { networkInterfaces } from "node:os";
import * as web from "@awf/web";
import { stderr, stdout } from "../terminal/output.ts";
import { tickedLines } from "../terminal/ticked-lines.ts";
import type { PlaceOptions } from "./place.ts";

interface ServeOptions extends PlaceOptions {
  readonly port?: string;
  readonly host?: string;
  readonly origin?: string;
  readonly json?: boolean;
}

const LOOPBACK = /^(localhost|127\.[\d.]+|::1)$/;

export async function serve({ port, json, ...options }: ServeOptions): Promise<number> {
  const given = process.env.AWF_SERVE_TOKEN || undefined;
  const webhookToken = process.env.AWF_WEBHOOK_TOKEN || undefined;
  // The attempts that this process wakes, and their agents, must not inherit them.
  delete process.env.AWF_SERVE_TOKEN;
  delete process.env.AWF_WEBHOOK_TOKEN;
  const { url, token, close } = await web.serve({
    ...options,
    port: port === undefined ? undefined : Number(/^\d+$/.exec(port)?.[0]),
    token: given,
    webhookToken,
    onTick: (ticked) => stderr.lines(tickedLines(ticked)),
  });
  const stopped = nextSignal();

  if (json) stdout.json([{ url, token }]);
  else {
    stderr.lines(["The inbox is at this link. Whoever has it can read and answer your runs."]);
    stdout.lines(addresses(url, options).map((address) => `${address}/#token=${token}`));
    stderr.lines(["Waking each run when it is due. Ctrl-C ends this."]);
  }
  if (options.host !== undefined && !LOOPBACK.test(options.host)) {
    stderr.lines(["! Other machines can connect, over plain HTTP. Use only a network you trust."]);
  }

  await stopped;
  await Promise.race([close(), nextSignal()]);
  return 0;
}

function nextSignal(): Promise<unknown> {
  return Promise.race([once(process, "SIGINT"), once(process, "SIGTERM")]);
}

/** Where a browser may find the server: behind its proxy, here, and from the network. */
function addresses(url: string, { host, origin }: ServeOptions): string[] {
  const cards = host === "0.0.0.0" || host === "::" ? Object.values(networkInterfaces()) : [];
  const outward = cards
    .flatMap((card) => card ?? [])
    .filter(({ family, internal }) => family === "IPv4" && !internal)
    .map(({ address }) => `http://${address}:${new URL(url).port || 80}`);
  return [...(origin === undefined ? [] : [new URL(origin).origin]), url, ...outward];
}
