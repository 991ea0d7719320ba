import { once } from "node:events";
import { networkInterfaces } from "node:os";
import { messageOf } from "@awf/core";
import { readServeSettings, type ServeSettings } from "@awf/runner/internal/serve-settings";
import * as web from "@awf/web";
import { warn } from "../loading/loading-here.ts";
import type { PlaceOptions } from "../place/flags.ts";
import { divertStdout, stderr, stdout } from "../terminal/output.ts";
import { tickedLines } from "../terminal/ticked-lines.ts";

interface ServeOptions extends PlaceOptions {
  readonly port?: string;
  readonly host?: string;
  readonly origin?: string;
  readonly json?: boolean;
}

const LOOPBACK = /^(localhost|127\.[\d.]+|::1)$/;

export async function serve({ port, json, ...flags }: ServeOptions): Promise<number> {
  const tokens = takeTokens();
  if (json) divertStdout();
  const settings = await configured(flags);
  const { host = settings.host, origin = settings.origin } = flags;
  const options = { ...flags, host, origin };
  const { url, token, close } = await web.serve({
    ...options,
    ...tokens,
    port: port === undefined ? settings.port : Number(/^\d+$/.exec(port)?.[0]),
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

/** The server of the service's `page` job. Gives the address that a browser should use. */
export async function serveForService(
  { runRoot, project: cwd }: { readonly runRoot: string; readonly project: string },
  { origin, host, port }: ServeSettings,
  onTick: web.ServeOptions["onTick"],
): Promise<Pick<web.Serving, "url" | "token">> {
  const { url, token } = await web.serve({
    cwd,
    runRoot,
    origin,
    host,
    port,
    onTick,
    ...takeTokens(),
  });
  return { url: origin ?? url, token };
}

/**
 * Removes the tokens from the environment, so that woken attempts and their agents do not inherit
 * them.
 */
function takeTokens(): Pick<web.ServeOptions, "token" | "webhookToken"> {
  const token = process.env.AWF_SERVE_TOKEN || undefined;
  const webhookToken = process.env.AWF_WEBHOOK_TOKEN || undefined;
  delete process.env.AWF_SERVE_TOKEN;
  delete process.env.AWF_WEBHOOK_TOKEN;
  return { token, webhookToken };
}

/**
 * The configuration's `serve`. A broken configuration is only a warning, so that people can still
 * answer.
 */
function configured({ cwd = process.cwd() }: PlaceOptions): Promise<ServeSettings> {
  return readServeSettings(cwd).catch((error) => {
    warn(`The configuration's \`serve\` is not used: ${messageOf(error)}`);
    return {};
  });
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
