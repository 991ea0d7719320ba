import { stderr } from "../terminal/output.ts";

/** After this long, the user is told what the command is waiting for. */
const SILENT_MS = 2000;

/** Waits for a preview of the run, and says so if that takes long. */
export function withComparingNotice<Result>(
  ref: string,
  preview: Promise<Result>,
): Promise<Result> {
  const notice = setTimeout(() => {
    if (process.stderr.isTTY) stderr.lines([`· comparing ${ref} with its workflow's code…`]);
  }, SILENT_MS);
  return preview.finally(() => clearTimeout(notice));
}
