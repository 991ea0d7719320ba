import { signal } from "@preact/signals";
import { request } from "./api.ts";
import { token } from "./settings.ts";
import { warn } from "./warnings.ts";

export const isTryingLink = signal(false);

/** Stores the token, given either alone or in the link that `awf serve` prints. */
export function signIn(pasted: string): void {
  token.value = tokenIn(pasted);
}

/** An old link, as from the browser's history, must not replace a token that works. */
export async function signInByLink(link: string): Promise<void> {
  const kept = token.peek();
  if (kept === "" || kept === tokenIn(link)) return signIn(link);
  isTryingLink.value = true;
  if (await works(tokenIn(link))) signIn(link);
  else if (await works(kept)) warn("That link is out of date. You are still signed in.");
  isTryingLink.value = false;
}

function tokenIn(pasted: string): string {
  return pasted.replace(/^.*#token=/s, "").replace(/[^\w.~+/=-]/g, "");
}

function works(candidate: string): Promise<boolean> {
  return request("project", {}, { headers: { authorization: `Bearer ${candidate}` } }).then(
    () => true,
    () => false,
  );
}
