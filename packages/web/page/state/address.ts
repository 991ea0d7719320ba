/** A turn of a run, named as `describeTurn` takes it. */
export interface TurnAddress {
  readonly agent: string;
  readonly turn: number;
}

/** The part of a run that its page has open. */
export interface RunPart {
  readonly item?: string;
  readonly turn?: TurnAddress;
}

/** What the page shows, as the URL's fragment encodes it. */
export type Place =
  | { readonly view: "inbox"; readonly card?: string }
  | { readonly view: "report"; readonly since?: string }
  | { readonly view: "runs"; readonly search?: string; readonly filter?: string }
  | ({ readonly view: "run"; readonly ref: string } & RunPart);

/** Parses a URL's fragment. An unknown one leads to the inbox. */
export function placeOf(hash: string): Place {
  const [, path = "", query] = /^#?\/?([^?]*)(?:\?(.*))?$/s.exec(hash) ?? [];
  const fields = new URLSearchParams(query);
  const field = (name: string) => fields.get(name) || undefined;
  if (path === "report") return { view: "report", since: field("since") };
  if (path === "runs" || path === "runs/")
    return { view: "runs", search: field("search"), filter: field("filter") };
  if (!path.startsWith("runs/")) return { view: "inbox", card: field("card") };
  const [agent, number = ""] = [field("agent"), field("turn")];
  const turn = agent && /^\d+$/.test(number) ? { agent, turn: Number(number) } : undefined;
  return { view: "run", ref: decoded(path.slice("runs/".length)), item: field("item"), turn };
}

export function linkTo(place: Place): string {
  switch (place.view) {
    case "inbox":
      return address("", { card: place.card });
    case "report":
      return address("report", { since: place.since });
    case "runs":
      return address("runs", { search: place.search, filter: place.filter });
    case "run": {
      const ref = encodeURI(place.ref).replace(/[?#]/g, encodeURIComponent);
      const { agent, turn } = place.turn ?? {};
      return address(`runs/${ref}`, { item: place.item, agent, turn: turn?.toString() });
    }
  }
}

/** A page's identity, which ignores its search, its filter and its open panel. */
export function pageOf(place: Place): string {
  return place.view === "run" ? `run ${place.ref}` : place.view;
}

function address(path: string, fields: Record<string, string | undefined>): string {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(fields)) if (value) query.set(name, value);
  return `#/${path}${String(query) && `?${query}`}`;
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
