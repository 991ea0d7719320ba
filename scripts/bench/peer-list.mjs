import { join } from "node:path";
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

/** @typedef {keyof typeof PEERS} PeerName */
/** @typedef {(round: number) => Promise<number>} Sampler */
/** @typedef {Partial<Record<PeerName, Sampler>>} PeerContenders */

export const PEER_NAMES = /** @type {PeerName[]} */ (Object.keys(PEERS));
export const SYNCING_PEERS = PEER_NAMES.filter((name) => PEERS[name].syncs);

/**
 * By name, what `contender` makes of each peer's module and of a place for its data; nothing
 * without peers. Every module has `steps`, `ask`, `answer` and `lister`, which take that place.
 * Those that sync also have `parallel`.
 * @param {import("./catalogue.mjs").Context} context
 * @param {(file: string, place: string) => Sampler | Promise<Sampler>} contender
 * @returns {Promise<PeerContenders>}
 */
export async function peerContenders(context, contender, names = PEER_NAMES) {
  const contenders = (context.peers ? names : []).map(async (name) => {
    const file = here(`peers/${name.toLowerCase()}.mjs`);
    const place = name === "DBOS" ? context.postgres : join(context.folder, `${name}.db`);
    return [name, await contender(file, place)];
  });
  return Object.fromEntries(await Promise.all(contenders));
}

/**
 * The least time of these peers, if they were measured.
 * @param {Partial<Record<PeerName, number>>} times
 * @param {PeerName[]} names
 */
export function fastest(times, names) {
  const measured = names.flatMap((name) => times[name] ?? []);
  return measured.length === 0 ? undefined : Math.min(...measured);
}
