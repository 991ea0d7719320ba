import { AwfError, isAwfError, messageOf } from "@awf/core";
import pg from "pg";

/** Lost connections, rollbacks, a full server, and one that is stopping, starting or a standby. */
const PASSING = /^(?:08(?!P01)|40|53300|57P0[123]|25006)/;
/** The driver gives these no code. */
const LOST = /terminated|timeout|not queryable/i;

/** Whether the same statement may well succeed in a moment. */
export function isPassing(error: unknown): boolean {
  if (error instanceof pg.DatabaseError) return PASSING.test(error.code ?? "");
  return /^E[A-Z]+$|^EAI_AGAIN$/.test(codeOf(error)) || LOST.test(messageOf(error));
}

export function replaced(name: string): AwfError {
  return unreachable(name, "was dropped or replaced while in use. Restore it from a backup.");
}

export function closed(name: string): AwfError {
  return unreachable(name, "was used after `close()`. Open it again.");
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
    unreachable(name, `${problem} (${detail}). ${next}`, error);

  if (code.startsWith("28") || /password/i.test(detail))
    return say("refused the login", "Check the user and password in its `url`.");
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
      return isPassing(error)
        ? say("cannot be reached", "Check that Postgres is running, and that `url` names it.")
        : say("cannot be used", "Check its `url`, and the server's log.");
  }
}

function codeOf(error: unknown): string {
  return String((error as { code?: unknown } | undefined)?.code ?? "");
}

function unreachable(name: string, problem: string, cause?: unknown): AwfError {
  return new AwfError("unreachable", `The record ${name} ${problem}`, { cause });
}
