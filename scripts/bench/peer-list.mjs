import { join } from "node:path";
import { startPostgres } from "./postgres.mjs";
import { here } from "./processes.mjs";

export const PEERS = {
  LangGraph: {
    package: "@langchain/langgraph",
    syncs: true,
    durability:
      'its SQLite checkpointer with `durability: "sync"`, and `synchronous = FULL` in place of its default, so every step is synced.',
  },
  Mastra: {
    package: "@mastra/core",
    syncs: false,
    durability: "its libSQL store, which sets `synchronous = NORMAL`, so a step is not synced.",
  },
  DBOS: {
    package: "@dbos-inc/dbos-sdk",
    syncs: true,
    durability: "Postgres with its default settings, so every step is synced.",
  },
};

export const PEER_NAMES = Object.keys(PEERS);

/**
 * By name, what `contender` makes of each peer's module and of a place for its data; nothing
 * without peers. Every module has `steps`, `ask`, `answer` and `lister`, which take that place.
 */
export async function peerContenders(context, contender, names = PEER_NAMES) {
  const contenders = (context.peers ? names : []).map(async (name) => {
    const file = here(`peers/${name.toLowerCase()}.mjs`);
    const place =
      name === "DBOS" ? await startPostgres(context) : join(context.folder, `${name}.db`);
    return [name, await contender(file, place)];
  });
  return Object.fromEntries(await Promise.all(contenders));
}
