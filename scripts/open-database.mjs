import { createRequire } from "node:module";

const require = createRequire(new URL("../packages/store-sqlite/package.json", import.meta.url));

/** A record's file as a plain SQLite database, on any Node that awf supports. */
export function openDatabase(file) {
  const Database =
    process.getBuiltinModule("node:sqlite")?.DatabaseSync ?? require("better-sqlite3");
  return new Database(file);
}
