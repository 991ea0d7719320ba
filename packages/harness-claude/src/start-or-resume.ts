import { randomUUID } from "node:crypto";
import { isHarnessError, type SessionOptions } from "@awf/harness";
import { Archive } from "./archive.ts";
import type { Target } from "./launch.ts";
import { payer } from "./login.ts";
import { type Memo, readMemo } from "./memo.ts";

/** Calls `open` with a new session or the one to resume, after restoring that from the archive. */
export async function startOrResume<T>(
  options: SessionOptions,
  placement: "headless" | "pane",
  open: (target: Target, memo: Memo) => Promise<T>,
): Promise<T> {
  const { resume, warn } = options;
  const id = resume?.id ?? randomUUID();
  const memo = resume ? readMemo(resume.memo) : {};
  const pays = warn && (await payer(options.env, placement));
  if (pays) warn(`claude: ${pays}.`);
  if (resume) await new Archive(options).restore(resume);
  return open({ kind: resume ? "resume" : "new", id }, memo).catch((error: unknown) => {
    // A ref is recorded before the first prompt, but claude saves a session only with that
    // prompt. If such a session is missing, there was nothing to lose.
    const missing = isHarnessError(error) && error.failure.sessionLost;
    if (missing && memo.totals === undefined) return open({ kind: "new", id }, memo);
    throw error;
  });
}
