import { replaceFile } from "@awf/files/internal";

/** Like `replaceFile`, for a file that only the user may read. */
export function writePrivateFile(path: string, content: string | Uint8Array): void {
  replaceFile(path, content, { mode: 0o600 });
}
