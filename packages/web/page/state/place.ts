import { signal } from "@preact/signals";
import { token } from "./stored.ts";

export type Place = { view: "inbox" } | { view: "runs" } | { view: "run"; ref: string };

export const place = signal<Place>({ view: "inbox" });

export function runLink(ref: string): string {
  return `#/runs/${ref}`;
}

/** From a link as `awf serve` prints it, or the bare token. */
export function signIn(pasted: string): void {
  token.value = pasted.replace(/^.*#token=/s, "").replace(/[^\w.~+/=-]/g, "");
}

export function followAddress(): void {
  const read = () => {
    if (location.hash.startsWith("#token=")) {
      signIn(location.hash);
      // Out of the address bar, where it would be copied along with a link to a run.
      history.replaceState(null, "", "#/");
    }
    const [runs, ref] = /^#\/runs(?:\/(.+))?/.exec(location.hash) ?? [];
    if (ref) place.value = { view: "run", ref: ref.replaceAll("%40", "@") };
    else place.value = { view: runs ? "runs" : "inbox" };
    scrollTo(0, 0);
  };
  addEventListener("hashchange", read);
  read();
}
