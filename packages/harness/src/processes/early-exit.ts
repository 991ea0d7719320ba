import type { Exit, Failure } from "../contract.ts";

/** For the CLI `name`, which exited with its work unfinished. Retryable unless it never started. */
export function earlyExit(name: string, { code, signal, stderr }: Exit): Failure {
  const detail = stderr.trim();
  if (code === null && signal === null) return { reason: detail, retryable: false };
  const how = signal === null ? `exited with code ${code}` : `was ended by ${signal}`;
  return { reason: `${name} ${how} before it finished${detail && `: ${detail}`}`, retryable: true };
}
