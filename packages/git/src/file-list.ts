import { firstFew } from "@awf/core/internal";

/** Lists up to five names, each in quotes. */
export function quotedFew(names: readonly string[]): string {
  const quoted = names.map((name) => JSON.stringify(name));
  return firstFew(quoted, 5);
}
