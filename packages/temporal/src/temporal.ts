import { AwfError, type Scheduler } from "@awf/core";
import type { Server, Tls } from "./server.ts";

export interface TemporalOptions {
  /** `host:port`. Default: `localhost:7233`. */
  readonly address?: string;
  /** Default: `default`. */
  readonly namespace?: string;
  /** Setting this turns `tls` on by default. */
  readonly apiKey?: string;
  readonly tls?: boolean | Tls;
}

/** For the configuration's `scheduler`. Temporal's SDK loads only when it is first needed. */
export function temporal(options: TemporalOptions = {}): Scheduler {
  const { address = "localhost:7233", namespace = "default", apiKey, tls, ...unknown } = options;
  if (Object.keys(unknown).length > 0) {
    throw new AwfError(
      "usage",
      "temporal() takes { address?, namespace?, apiKey?, tls? }, and nothing else.",
    );
  }
  if (!/^[^/@\s]+$/.test(address))
    throw new AwfError("usage", "The `address` of temporal() is host:port, with no scheme.");

  const name = `Temporal at ${address} (namespace ${namespace})`;
  const server: Server = { name, namespace, connection: { address, apiKey, tls } };
  let waker: Promise<Scheduler["wake"]> | undefined;
  return {
    name,
    async wake(pool, ref) {
      waker ??= import("./wake.ts").then(({ wakerFor }) => wakerFor(server));
      await (await waker)(pool, ref);
    },
    work: async (pool, worker) => (await import("./work.ts")).work(server, pool, worker),
  };
}
