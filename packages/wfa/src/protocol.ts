/*
 * What the two ends agree on. The folder is flat, and every file is renamed into place whole:
 *
 *   status          from the run: a `Status`
 *   <id>.draft      from wfa: a request still being written
 *   <id>.request    from wfa: a `Request`
 *   <id>.response   from the run: a `Response`, which wfa removes
 *
 * Whoever unlinks a request owns it: the run to apply it, or wfa to withdraw it. Only one can.
 *
 * Beside the folder is a FIFO, which the run holds open for writing until its process ends.
 */

export interface Status {
  readonly turn: string | null;
  /**
   * A heartbeat: changes every `PULSE_MS` while the run works on a request. `wfa` cannot check the
   * run's pid instead, because a sandbox hides it.
   */
  readonly pulse: number;
}

export type FileKind = "draft" | "request" | "response";

export const STATUS_FILE = "status";
/**
 * The FIFO, relative to the folder. It has its own directory, so that a sandbox can expose it
 * alone.
 */
export const LIFELINE = "../alive/lifeline";
export const PULSE_MS = 1_000;
/** How long wfa waits for a run that shows no sign of life. */
export const SILENCE_LIMIT_MS = 10_000;
export const MAX_INPUT_BYTES: number = 1024 * 1024;
/** Room for the largest input with every byte escaped as `\u0000`. */
export const MAX_REQUEST_BYTES: number = 8 * MAX_INPUT_BYTES;

export function fileName(id: string, kind: FileKind): string {
  return `${id}.${kind}`;
}

export function parseFileName(name: string): { id: string; kind: FileKind } | undefined {
  const [, id, kind] = /^([0-9a-z-]{1,64})\.(draft|request|response)$/.exec(name) ?? [];
  return id === undefined ? undefined : { id, kind: kind as FileKind };
}

/** Ids sort by the time they were made. They need not be secret, and `node:crypto` loads slowly. */
export function newRequestId(): string {
  const time = process.hrtime.bigint().toString(36).padStart(13, "0");
  return `${time}-${Math.random().toString(36).slice(2)}`;
}
