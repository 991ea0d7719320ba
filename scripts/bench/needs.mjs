// Gets the programs that measures need. Every failure is one line that says how to get the program.
import { findChromium } from "../chromium.mjs";
import { fetchPrograms } from "../cluster/programs.mjs";
import { newerNode } from "../newer-node.mjs";
import { installPeers } from "./install-peers.mjs";
import { messageOf } from "./processes.mjs";

const ENSURE = {
  postgres: () => fetchPrograms("postgres"),
  temporal: () => fetchPrograms("temporal"),
  chromium: findChromium,
  linux() {
    if (process.platform !== "linux") throw new Error("This measure reads /proc, so needs Linux.");
  },
};

/**
 * What the measure still lacks, after fetching what can be fetched.
 * @param {import("./catalogue.mjs").Measure} measure
 */
export function findMissing({ needs = [] }) {
  try {
    for (const need of needs) ENSURE[need]();
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

/** Gives the Node that the peers are installed for. Mastra needs Node 22, and DBOS Postgres. */
export function preparePeers(node = newerNode()) {
  ENSURE.postgres();
  installPeers(node);
  return node;
}
