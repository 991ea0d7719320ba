import { createRequire } from "node:module";
import { AwfError, messageOf } from "@awf/core";

export type Parameter = string | number | Uint8Array | null;

/** What `node:sqlite` and better-sqlite3 have in common. */
export interface Database {
  exec(sql: string): unknown;
  prepare(sql: string): Statement;
  close(): unknown;
}

export interface Statement {
  all(...parameters: Parameter[]): unknown[];
  run(...parameters: Parameter[]): unknown;
}

type Driver = new (file: string) => Database;

const RESULT_CODES = {
  3: "PERM",
  5: "BUSY",
  8: "READONLY",
  10: "IOERR",
  11: "CORRUPT",
  13: "FULL",
  14: "CANTOPEN",
  15: "PROTOCOL",
  26: "NOTADB",
} as const;

export type ResultCode = (typeof RESULT_CODES)[keyof typeof RESULT_CODES];

let driver: Driver | undefined;

export function openDatabase(file: string): Database {
  driver ??= chooseDriver();
  return new driver(file);
}

/** The version of the SQLite that records are opened with. */
export function sqliteVersion(): string {
  driver ??= chooseDriver();
  return versionOf(driver);
}

/** Whether two processes that write and checkpoint at the same moment can corrupt a database. */
export function hasWalResetBug(version: string): boolean {
  const [major = 0, minor = 0, patch = 0] = version.split(".").map(Number);
  const fixedIn = { 44: 6, 50: 7, 51: 3 }[minor] ?? (minor > 51 ? 0 : Infinity);
  return major === 3 && patch < fixedIn;
}

/**
 * Chooses `node:sqlite` if Node has it, unless only better-sqlite3 has the fix for the WAL reset
 * bug.
 */
function chooseDriver(): Driver {
  const builtIn = builtInDriver();
  if (!builtIn) return addOnDriver();
  if (!hasWalResetBug(process.versions.sqlite ?? versionOf(builtIn))) return builtIn;
  try {
    const addOn = addOnDriver();
    return hasWalResetBug(versionOf(addOn)) ? builtIn : addOn;
  } catch {
    // The bug is rare, and `awf doctor` warns of it.
    return builtIn;
  }
}

function versionOf(Candidate: Driver): string {
  const database = new Candidate(":memory:");
  try {
    const [row] = database.prepare("SELECT sqlite_version() AS version").all();
    return (row as { version: string }).version;
  } finally {
    database.close();
  }
}

/** SQLite's primary result code, whichever driver threw. */
export function resultCodeOf(error: unknown): ResultCode | undefined {
  const { code, errcode } = Object(error) as { code?: unknown; errcode?: unknown };
  if (typeof errcode === "number") {
    return RESULT_CODES[(errcode & 0xff) as keyof typeof RESULT_CODES];
  }
  return Object.values(RESULT_CODES).find((name) => String(code).startsWith(`SQLITE_${name}`));
}

function builtInDriver(): Driver | undefined {
  const { emitWarning } = process;
  process.emitWarning = (warning, ...rest) => {
    if (String(warning).startsWith("SQLite is an experimental feature")) return;
    Reflect.apply(emitWarning, process, [warning, ...rest]);
  };
  try {
    const sqlite = process.getBuiltinModule("node:sqlite") as { DatabaseSync: Driver } | undefined;
    return sqlite?.DatabaseSync;
  } finally {
    process.emitWarning = emitWarning;
  }
}

function addOnDriver(): Driver {
  try {
    const AddOn: Driver = createRequire(import.meta.url)("better-sqlite3");
    // The native part loads with the first database.
    new AddOn(":memory:").close();
    return AddOn;
  } catch (cause) {
    // npm leaves out an optional package whose build fails, and then has nothing to rebuild.
    const isAbsent = messageOf(cause).startsWith("Cannot find module 'better-sqlite3'");
    const remedy = isAbsent
      ? "install it: `npm install better-sqlite3@12`"
      : "build it: `npm rebuild better-sqlite3`, or with pnpm `pnpm approve-builds`";
    throw new AwfError(
      "unreachable",
      `Node ${process.versions.node} has no SQLite of its own, and better-sqlite3 did not load (${messageOf(cause).split("\n")[0]}). Use Node 22.13 or later, or ${remedy}.`,
      { cause },
    );
  }
}
