export function log(line: string): void {
  console.error(`${new Date().toISOString()} ${line}`);
}

/** Safe at any moment: what the bot has begun is on disk, and the next start finishes it. */
export function quit(reason: string): never {
  log(reason);
  process.exit(1);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
