import { PROMPTED, placesIn } from "./program.ts";

/**
 * A site is one execution of a node: its id, and which item or pass it is in of each `parallel`
 * and loop around it, as in `n7/n2=b/n5=1`. Unlike a step's id, no edit or replay changes it.
 */
export function siteOf(id, within) {
  return [id, ...Object.entries(within).map((pair) => pair.join("="))].join("/");
}

export function parseSite(site) {
  const [id, ...pairs] = site.split("/");
  return { id, within: Object.fromEntries(pairs.map((pair) => pair.split("="))) };
}

/** A site as the name of a stage or the key of a call. */
export function keyOf(site) {
  return site.replaceAll("/", ".").replaceAll("=", "-");
}

/** The site of the stage or the call with this name, which may be qualified. */
export function siteNamed(name) {
  return name.split("/").at(-1).replaceAll(".", "/").replaceAll("-", "=");
}

/** The site that a prompt, a value or an error's message names. */
export function siteIn(text) {
  return /<(n[^>]*)>/.exec(text)?.[1];
}

/** Says how the sites of one program lie to each other, from its text alone. */
export class Layout {
  #places;

  constructor({ body }) {
    this.#places = new Map(placesIn(body).map((place) => [place.node.id, place]));
  }

  /** The id of the `select` loop, if there is one. */
  get loop() {
    return [...this.#places.values()].find(({ node }) => node.kind === "select")?.node.id;
  }

  node(site) {
    return this.#places.get(parseSite(site).id)?.node;
  }

  /** Whether `site` is a turn or a question. */
  isPrompted(site) {
    return PROMPTED.includes(this.node(site)?.kind);
  }

  /** Whether a failure at `site` is bad luck, which a second try may not have. */
  breaksAt(site) {
    return !this.node(site)?.throws;
  }

  /** The nodes around `site`, outermost first. */
  around(site) {
    return this.#places.get(parseSite(site).id).trail.flatMap(({ owner }) => owner ?? []);
  }

  /**
   * The `parallel` items and the calls around `site`, outermost first, which a retry treats alike.
   * An item's site has its own key in it.
   */
  itemsAround(site) {
    const { within } = parseSite(site);
    const outer = {};
    return this.around(site).flatMap((node) => {
      if (node.id in within) outer[node.id] = within[node.id];
      if (node.kind !== "parallel" && node.kind !== "call") return [];
      return { node, key: within[node.id], site: siteOf(node.id, outer) };
    });
  }

  holds(outer, site) {
    return this.relation(outer, site) === "inside";
  }

  /** Whether `site` is part of `origin`, or may run after it. */
  leadsTo(origin, site) {
    return !["before", "sibling"].includes(this.relation(origin, site));
  }

  /**
   * Where `site` lies from `origin`: `before`, `inside` (or the same), `after`, in a `sibling`
   * item, or `unordered`. That is another branch of a `Promise.all`, or a loop's unknown pass.
   */
  relation(origin, site) {
    const [from, to] = [origin, site].map(parseSite);
    const trails = [from, to].map(({ id }) => this.#places.get(id).trail);
    for (const [level, step] of trails[1].entries()) {
      const { owner, arm, index } = step;
      const [mine, theirs] = [from, to].map(({ within }) => within[owner?.id]);
      const start = trails[0][level];
      if (mine !== undefined && theirs !== undefined && mine !== theirs) {
        if (owner.kind === "parallel") return "sibling";
        return Number(theirs) < Number(mine) ? "before" : "after";
      }
      if (!start) return "inside";
      if (mine === undefined && ["loop", "select"].includes(owner?.kind)) return "unordered";
      if (arm !== start.arm && owner.kind === "all") return "unordered";
      const order = arm - start.arm || index - start.index;
      if (order !== 0) return order < 0 ? "before" : "after";
    }
    return "inside";
  }
}
