import { createRequire, isBuiltin } from "node:module";

/**
 * What the two drivers have in common.
 * @typedef {object} Database
 * @property {(sql: string) => void} exec
 * @property {(sql: string) => Record<"run" | "get" | "all", (...values: unknown[]) => unknown>} prepare
 * @property {() => void} close
 */

const require = createRequire(new URL("../packages/store-sqlite/package.json", import.meta.url));

/**
 * A record's file as a plain SQLite database, on any Node that awf supports.
 * @param {string} file
 * @returns {Database}
 */
export function openDatabase(file) {
  /** @type {new (file: string) => Database} */
  const Driver = isBuiltin("node:sqlite")
    ? require("node:sqlite").DatabaseSync
    : require("better-sqlite3");
  return new Driver(file);
}
