// What the user has given this browser.
import { storedText } from "./stored.ts";

export const token = storedText("token");
export const authorName = storedText("author");
export const muted = storedText("muted");

export function author(): string | undefined {
  return authorName.value.trim() || undefined;
}
