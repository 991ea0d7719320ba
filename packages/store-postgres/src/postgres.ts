import { AwfError, type Duration, parseDuration, type Store, type StoreProvider } from "@awf/core";
import type { Settings } from "./database.ts";

const SCHEMA = /^[a-z_][a-z0-9_]{0,62}$/;
const SHORTEST_LEASE_MS = 1000;

export interface PostgresOptions {
  /** `postgres://user:password@host/database`. What it leaves out comes from the `PG*` variables. */
  readonly url: string | undefined;
  /** Holds one project's record. Default: `awf`. */
  readonly schema?: string;
  /** How long a machine that has stopped responding keeps its runs. Default: 30 seconds. */
  readonly lease?: Duration;
}

/**
 * A record in Postgres, for the configuration's `store`. The driver loads and connects only when
 * the store is opened.
 */
export function postgres(options: PostgresOptions): StoreProvider {
  const { url, schema = "awf", lease = "30s", ...unknown } = { ...options };
  const [stray] = Object.keys(unknown);
  if (typeof options !== "object" || stray !== undefined)
    throw new AwfError("usage", "postgres() takes { url, schema?, lease? }, and nothing else.");
  if (!SCHEMA.test(schema)) {
    throw new AwfError(
      "usage",
      `${JSON.stringify(schema)} cannot be the record's schema: use up to 63 of a-z, 0-9 and _, with no digit first.`,
    );
  }
  const leaseMs = parseDuration(lease, "`lease`");
  if (leaseMs < SHORTEST_LEASE_MS) throw new AwfError("usage", "`lease` must be 1s or more.");

  const name = `${withoutSecrets(url)} (schema ${schema})`;
  let opener: Promise<(create: boolean) => Promise<Store>> | undefined;
  return {
    name,
    async open({ create = false } = {}) {
      const settings: Settings = { url: checked(url), schema, leaseMs, name };
      opener ??= import("./open-store.ts").then(({ storeOpener }) => storeOpener(settings));
      return (await opener)(create);
    },
  };
}

/** The error never quotes the URL, since a mistyped URL still holds the password. */
function checked(url: string | undefined): string {
  if (typeof url === "string" && /^postgres(ql)?:\/\//.test(url)) return url;
  const problem = url ? "does not start with postgres://" : "is not set";
  throw new AwfError(
    "usage",
    `The \`url\` of postgres() in awf's configuration ${problem}. If it comes from an environment variable, set that here.`,
  );
}

function withoutSecrets(url: string | undefined): string {
  if (!url || !URL.canParse(url)) return "Postgres";
  const { host, pathname, search, hash } = new URL(url);
  // If the password has an unescaped / ? or #, what is parsed as the host is really part of the
  // login.
  return `${pathname}${search}${hash}`.includes("@") ? "Postgres" : `postgres://${host}${pathname}`;
}
