import { prepareClaudeHome, prepareCodexHome } from "../../packages/scripted-model/dist/index.js";
import { here } from "./processes.mjs";

/** @typedef {keyof typeof HOMES} Harness */

/** Each prepares a home in which its CLI talks to a scripted model, and gives the environment. */
export const HOMES = { claude: prepareClaudeHome, codex: prepareCodexHome };

/** The pinned CLIs that the benchmark drives. */
export const REAL_CLIS = /** @type {Harness[]} */ (Object.keys(HOMES)).map((harness) => ({
  harness,
  cli: here(`../../node_modules/.bin/${harness}`),
}));
