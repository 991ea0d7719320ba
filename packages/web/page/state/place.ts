import { signal } from "@preact/signals";
import { linkTo, type Place, pageOf, placeOf, type RunPart } from "./address.ts";
import { signInByLink } from "./session.ts";

export const place = signal<Place>({ view: "inbox" });

/** The link to a run's page, optionally with an item or a turn open. */
export function runLink(ref: string, part?: RunPart): string {
  return linkTo({ view: "run", ref, ...part });
}

/** Navigates without adding to the browser's history, as while the user types a search. */
export function replacePlace(next: Place): void {
  history.replaceState(history.state, "", linkTo(next));
  place.value = next;
}

export function followAddress(): void {
  const read = () => {
    if (location.hash.startsWith("#token=")) {
      void signInByLink(location.hash);
      // Remove the token from the address bar, or it would be copied along with a link to a run.
      history.replaceState(null, "", "#/");
    }
    const next = placeOf(location.hash);
    if (pageOf(next) !== pageOf(place.value)) scrollTo(0, 0);
    place.value = next;
  };
  addEventListener("hashchange", read);
  // Two entries of the history may have one address, and each its own scroll position.
  addEventListener("popstate", read);
  read();
}
