import { AwfError, isAwfError, messageOf } from "@awf/core";
import { unreachableRecord } from "@awf/core/internal";
import pg from "pg";

/**
 * The codes of transient errors: lost connections, rollbacks, a server with no free connection, and
 * a server that is stopping, starting or a standby. PgBouncer gives 08P01 for every failure of its
 * own, such as a server that has gone away.
 */
const TRANSIENT = /^(?:08|40|53300|57P0[123]|25006)/;
/**
 * PgBouncer's permanent refusals also have 08P01, so their messages are mapped to Postgres's own
 * codes.
 */
const POOLER_REFUSALS: readonly (readonly [RegExp, string])[] = [
  [/authentication failed|^no such user/i, "28P01"],
  [/^no such database/, "3D000"],
  [/^unsupported startup parameter/, "0A000"],
];
/** The driver gives no code for these lost connections. */
const LOST = /terminated|timeout|not queryable/i;
/** Node's codes for a certificate that no known authority has signed, or that names another host. */
const UNTRUSTED = /SELF_SIGNED_CERT|^UNABLE_TO_(?:VERIFY_LEAF|GET_ISSUER)|^ERR_TLS_CERT_ALTNAME/;

/** Whether the same statement may well succeed in a moment. */
export function isTransient(error: unknown): boolean {
  if (error instanceof pg.DatabaseError) return TRANSIENT.test(codeOf(error));
  return /^E[A-Z]+$|^EAI_AGAIN$/.test(codeOf(error)) || LOST.test(messageOf(error));
}

/** Whether a transient failure would have stopped other machines too. A rollback would not. */
export function isOutage(error: unknown): boolean {
  return isTransient(error) && !codeOf(error).startsWith("40");
}

export function replaced(name: string): AwfError {
  return unreachableRecord(name, "was dropped or replaced while in use. Restore it from a backup.");
}

export function newer(name: string, known: number): AwfError {
  return new AwfError(
    "unsupported-version",
    `The record ${name} was written by a newer awf: this one reads up to version ${known}. Upgrade awf and @awf/store-postgres.`,
  );
}

/** Any failure of Postgres or of the network, in words that a user can act on. */
export function explain(name: string, error: unknown): AwfError {
  if (isAwfError(error)) return error;
  const code = codeOf(error);
  // Failing on every address of a host gives an error with no message.
  const detail = messageOf(error) || code;
  const say = (problem: string, next: string) =>
    unreachableRecord(name, `${problem} (${detail}). ${next}`, error);

  if (code.startsWith("28") || /password|authentication/i.test(detail))
    return say("refused the login", "Check the user and password in its `url`.");
  if (UNTRUSTED.test(code)) {
    return say(
      "has a certificate that cannot be verified",
      "For a private CA, add `sslrootcert=/path/to/ca.pem` to its `url`. Unlike psql, awf checks the certificate and its host name even with `sslmode=require`: add `uselibpqcompat=true` to behave as psql does.",
    );
  }
  switch (code) {
    case "3D000":
      return say("has no database", "Create that with `createdb`; awf makes its own tables.");
    case "3F000":
    case "42P01":
    case "42883":
      return replaced(name);
    case "42P07":
    case "42703":
      return say("holds tables that are not awf's", "Give postgres() a `schema` of its own.");
    case "42501":
      return say("may not be used by this user", "Grant it the schema, or CREATE on the database.");
    case "53100":
      return say("cannot grow", "Free some space on the server's disk.");
    case "53300":
      return say("has no connection to spare", "Raise max_connections, or lower --concurrency.");
    default:
      return isTransient(error)
        ? say("cannot be reached", "Check that Postgres is running, and that `url` names it.")
        : say("cannot be used", "Check its `url`, and the server's log.");
  }
}

function codeOf(error: unknown): string {
  const code = String((error as { code?: unknown } | undefined)?.code ?? "");
  if (code !== "08P01") return code;
  return POOLER_REFUSALS.find(([words]) => words.test(messageOf(error)))?.[1] ?? code;
}
