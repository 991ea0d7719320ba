import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { INVENTED_KEY } from "./homes.ts";

const OLDEST_NODE = "22.19";

/** Why the pinned pi cannot run on this Node, or `undefined` when it can. */
export const WHY_PI_CANNOT_RUN: string | undefined =
  process.versions.node.localeCompare(OLDEST_NODE, "en", { numeric: true }) < 0
    ? `pi needs Node ${OLDEST_NODE} or later, and this is ${process.versions.node}`
    : undefined;

export interface PiHomeOptions {
  /** More top-level entries for `settings.json`. */
  readonly settings?: Readonly<Record<string, unknown>>;
  /** How often pi repeats a failed request, without a pause. Its own defaults take 14 seconds. */
  readonly retries?: number;
}

/**
 * Sets up `home` so that pi talks to `model` and to nothing else. pi gets three models: `first`
 * (the default) and `second`, which have prices and take images, and `unpriced`. Returns pi's whole
 * environment except `PATH`.
 */
export async function preparePiHome(
  home: string,
  model: { readonly url: string },
  { settings, retries }: PiHomeOptions = {},
): Promise<Record<string, string>> {
  const folder = join(home, ".pi", "agent");
  await mkdir(folder, { recursive: true });
  const cost = { input: 3, output: 15, cacheRead: 0.3, cacheWrite: 3.75 };
  // Without this pi sends an effort as a budget of tokens, and not by its name.
  const compat = { forceAdaptiveThinking: true };
  const scripted = {
    baseUrl: model.url,
    api: "anthropic-messages",
    apiKey: INVENTED_KEY,
    models: [
      ...["first", "second"].map((id) => ({
        id,
        reasoning: true,
        input: ["text", "image"],
        cost,
        compat,
      })),
      { id: "unpriced" },
    ],
  };
  await writeFile(join(folder, "models.json"), JSON.stringify({ providers: { scripted } }));
  await writeFile(
    join(folder, "settings.json"),
    JSON.stringify({
      defaultProvider: "scripted",
      defaultModel: "first",
      // By default no conversation under 20,000 tokens is compacted.
      compaction: { keepRecentTokens: 1 },
      ...(retries !== undefined && { retry: { maxRetries: retries, baseDelayMs: 1 } }),
      ...settings,
    }),
  );
  return { HOME: home, PI_OFFLINE: "1" };
}
