import { signal } from "@preact/signals";
import { linkTo, type Place, pageOf, placeOf, type RunPart } from "./address.ts";
import { token } from "./stored.ts";

export const place = signal<Place>({ view: "inbox" });

/** To a run's page, with an item or a turn of it open. */
export function runLink(ref: string, part?: RunPart): string {
  return linkTo({ view: "run", ref, ...part });
}

/** Goes there with no new step for Back, as while a search is typed. */
export function replacePlace(next: Place): void {
  history.replaceState(history.state, "", linkTo(next));
  place.value = next;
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
    const next = placeOf(location.hash);
    if (pageOf(next) !== pageOf(place.value)) scrollTo(0, 0);
    place.value = next;
  };
  addEventListener("hashchange", read);
  read();
}
