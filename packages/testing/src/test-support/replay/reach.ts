import { Layout, parseSite, siteNamed } from "./sites.ts";

/**
 * What the manual lets one request of the operator's redo, worked out from the program's text and
 * the results as they stand. `allows(result)` says whether a rewind may cover that result, and
 * `must` lists the results that it has to cover.
 */
export function reachOf(asked, situation) {
  const { layout, edits, recorded, dropped } = situation;
  const isGone = (site) => !layout.node(site);
  const follows = (site, { id, original }) => {
    const old = new Layout(original);
    return !old.node(site) || old.relation(id, site) !== "before";
  };
  if (asked.how === "wake" || asked.how === "upgrade") {
    // An upgrade cannot see past unfinished work. It drops a step that moved there, and says so.
    const hasMoved = ({ site, id }) =>
      dropped.includes(id) && edits.some((edit) => edit.how === "move" && follows(site, edit));
    return { allows: (result) => isGone(result.site) || hasMoved(result), must: [] };
  }

  const sites = [...recorded.results.keys()].filter(
    (site) => !isGone(site) && layout.node(site).kind !== "log",
  );
  const failures = sites.filter((site) => !recorded.results.get(site).ok && layout.breaksAt(site));
  const { allows, redone } =
    asked.how === "retry"
      ? retrying(asked, layout, situation)
      : continuing(asked, layout, failures, situation);
  // `--continue` redoes a changed turn and what follows it. A retry never does.
  const changes = asked.how === "retry" ? [] : edits.filter((edit) => edit.changesPrompts);
  // An acknowledged pass never comes again, so nothing needs to cover it.
  const inLoop = (site) => layout.around(site).some(({ kind }) => kind === "select");
  return {
    allows: ({ site }) =>
      isGone(site) || allows(site) || changes.some((edit) => follows(site, edit)),
    must: sites.filter((site) => !inLoop(site) && redone.some((at) => layout.holds(at, site))),
  };
}

function continuing({ how, fromStage }, layout, failures, { recorded, completed }) {
  const { results, stages } = recorded;
  const prompted = [...results.keys()].filter((site) => layout.isPrompted(site));
  const uncaught = failures.filter(
    (site) => prompted.includes(site) || !layout.around(site).some(({ settle }) => settle),
  );
  // A turn or an answer after a failure judged work that is done anew, so it goes with all after it.
  const judged = prompted.filter((site) => uncaught.some((failed) => layout.leadsTo(failed, site)));
  const triedAgain = (site) =>
    uncaught.some((failed) => ["inside", "unordered"].includes(layout.relation(failed, site))) ||
    judged.some((judgement) => layout.leadsTo(judgement, site));
  const from = (starts, redone) => ({
    allows: (site) => triedAgain(site) || starts.some((stage) => layout.leadsTo(stage, site)),
    redone,
  });
  if (how !== "redo") {
    const starts = fromStage ? [siteNamed(fromStage)] : [];
    return from(starts, starts);
  }

  const all = [...stages.keys()].filter((site) => !recorded.names.get(site).includes("/"));
  const last = all.find((stage) => all.every((other) => layout.relation(stage, other) !== "after"));
  if (completed || last === undefined || stages.get(last))
    return { allows: () => true, redone: [] };
  // A retry can reopen an earlier stage, which is then unfinished too.
  const reopened = all.filter(
    (stage) => !stages.get(stage) && (layout.breaksAt(stage) || recorded.reopened.has(stage)),
  );
  return from([...reopened, last], [last]);
}

function retrying({ items: names }, layout, { items: listed, failed, recorded, completed }) {
  const results = new Map(recorded.results);
  const items = [...listed].map((site) => {
    const { id, within } = parseSite(site);
    return { site, node: layout.node(site), key: within[id] };
  });
  const isNamed = ({ node, key }) =>
    (node.naming !== "index" && names.includes(key)) ||
    (node.naming !== "key" && names.includes(`${node.keys.indexOf(key)}`));
  const thrown = items.filter(({ node, key }) => key === node.throwsIn);
  const calls = [...recorded.calls.keys()].map((site) => ({ site, node: layout.node(site) }));
  const thrownCalls = calls.filter(({ node }) => node.throws);
  const retried = names ? items.filter(isNamed) : [...failed, ...thrown, ...thrownCalls];

  const holdsRetried = (item) =>
    retried.some(({ site }) => site !== item && layout.holds(item, site));
  // To retry an item is to retry a part of each item around it.
  const around = retried.flatMap(({ site }) => (layout.node(site) ? layout.itemsAround(site) : []));
  const keys = [...retried, ...around].map(({ key }) => key);
  const standsAfter = (origin, site) => {
    if (results.get(site)?.cancelled) return false;
    const later = layout
      .itemsAround(site)
      .filter(
        (item) => item.node.naming === "key" && layout.relation(origin, item.site) === "after",
      );
    const stands = ({ node, key }) => !node.throwsIn && !keys.includes(key);
    return later.length > 0 && later.every(stands);
  };
  // A cancelled item goes on too, and does not fail again on an error that its code never got past.
  const isStaleError = (site) => {
    const { ok, cancelled } = results.get(site) ?? {};
    return !ok && cancelled && layout.breaksAt(site);
  };
  const allows = (site) =>
    isStaleError(site) ||
    retried.some((item) => layout.leadsTo(item.site, site) && !standsAfter(item.site, site));
  const wasCancelled = (item) =>
    [...results.keys()].some((at) => layout.node(at) && isStaleError(at) && layout.holds(item, at));
  const sure = completed && !names ? failed.map(({ site }) => site) : [];
  return { allows, redone: sure.filter((item) => !holdsRetried(item) && !wasCancelled(item)) };
}
