import {
  closeSync,
  constants,
  existsSync,
  openSync,
  readFileSync,
  readSync,
  renameSync,
  unlinkSync,
  writeFileSync,
} from "node:fs";
import { errorCode } from "../error-code.ts";
import {
  type FileKind,
  fileName,
  LIFELINE,
  MAX_REQUEST_BYTES,
  newRequestId,
  PULSE_MS,
  SILENCE_LIMIT_MS,
  STATUS_FILE,
  type Status,
} from "../protocol.ts";
import type { Request, Response } from "../wire.ts";
import { type Failure, refusal } from "./failure.ts";
import { sleep } from "./sleep.ts";

const FIRST_PAUSE_MS = 0.2;
const LONGEST_PAUSE_MS = 25;
const NOT_APPLIED = "This call was not applied.";
const MAYBE_APPLIED = "This call may have been applied, so do not repeat it.";

export function readTurn(folder: string): string | null {
  return readJson<Status>(`${folder}/${STATUS_FILE}`)?.turn ?? null;
}

/** Hands the run one request, and waits for as long as the run shows signs of life. */
export function exchange(folder: string, request: Request): Response {
  const id = newRequestId();
  const path = (kind: FileKind) => `${folder}/${fileName(id, kind)}`;
  const body = Buffer.from(JSON.stringify(request));
  if (body.length > MAX_REQUEST_BYTES) {
    throw refusal("too-large", "the call is over the limit of 8 MiB. Give a file's path instead.");
  }
  try {
    writeFileSync(path("draft"), body, { flag: "wx", mode: 0o600 });
    renameSync(path("draft"), path("request"));
  } catch (error) {
    remove(path("draft"));
    throw unsent(folder, errorCode(error));
  }

  const response = awaitResponse(folder, path("response"));
  if (response) return response;
  const silent = `the run has shown no sign of life for ${SILENCE_LIMIT_MS / 1000} seconds.`;
  if (remove(path("request"))) {
    throw refusal("unreachable", `${silent} ${NOT_APPLIED} Try once more, then end your turn.`);
  }
  // The run has just woken up and taken the request, so its response may still come.
  const late = awaitResponse(folder, path("response"), SILENCE_LIMIT_MS / 4);
  if (late) return late;
  const cause = existsSync(folder) ? silent : "the run has ended.";
  throw refusal("unreachable", `${cause} ${MAYBE_APPLIED} End your turn.`);
}

function unsent(folder: string, code: string): Failure {
  return refusal(
    "unreachable",
    code === "ENOENT"
      ? `the run has ended, or has closed this agent. ${NOT_APPLIED} End your turn.`
      : `cannot write to ${folder} (${code}). ${NOT_APPLIED} Report this, and end your turn.`,
  );
}

function awaitResponse(
  folder: string,
  path: string,
  patience = SILENCE_LIMIT_MS,
): Response | undefined {
  let pulse: number | undefined;
  // Pauses are summed, not read off a clock, so that a suspended machine does not count as silence.
  let silence = 0;
  let pause = FIRST_PAUSE_MS;
  while (silence < patience) {
    sleep(pause);
    silence += pause;
    const response = readJson<Response>(path);
    if (response) {
      remove(path);
      return response;
    }
    pause = Math.min(pause * 1.2, LONGEST_PAUSE_MS);
    if (pause < LONGEST_PAUSE_MS) continue;
    const status = readJson<Status>(`${folder}/${STATUS_FILE}`);
    if (!status && !existsSync(folder)) break;
    if (status?.pulse !== pulse) [pulse, silence] = [status?.pulse, 0];
    if (silence >= patience && isHeldOpen(`${folder}/${LIFELINE}`)) silence = patience - PULSE_MS;
  }
  return undefined;
}

/** Reading an empty FIFO gives end-of-file only when no process has it open for writing. */
function isHeldOpen(fifo: string): boolean {
  let fd: number | undefined;
  try {
    fd = openSync(fifo, constants.O_RDONLY | constants.O_NONBLOCK);
    return readSync(fd, Buffer.alloc(1)) > 0;
  } catch (error) {
    return errorCode(error) === "EAGAIN";
  } finally {
    if (fd !== undefined) closeSync(fd);
  }
}

function readJson<T>(path: string): T | undefined {
  try {
    return existsSync(path) ? (JSON.parse(readFileSync(path, "utf8")) as T) : undefined;
  } catch {
    return undefined;
  }
}

function remove(path: string): boolean {
  try {
    unlinkSync(path);
    return true;
  } catch {
    return false;
  }
}
