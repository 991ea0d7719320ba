/** The code of a failed system call, such as `ENOENT`, or else the error as text. */
export function errorCode(error: unknown): string {
  return (error as NodeJS.ErrnoException | undefined)?.code ?? String(error);
}
