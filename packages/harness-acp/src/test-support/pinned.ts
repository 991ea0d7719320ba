import { fileURLToPath } from "node:url";

/** The path of a file in one of the packages that `scripts/harnesses` pins. */
export function pinned(path: string): string {
  const url = new URL(`../../../../scripts/harnesses/node_modules/${path}`, import.meta.url);
  return fileURLToPath(url);
}
