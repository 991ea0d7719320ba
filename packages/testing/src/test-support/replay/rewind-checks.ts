// Each check takes what `Referee.watch` saw, and gives the faults that it finds.

export function checkDryRun({ entries, worked }) {
  return [
    ...entries.map(({ type }) => `a dry run wrote ${type}`),
    ...worked.map((site) => `a dry run did ${site}`),
  ];
}

/** The second argument is what `reachOf` gave. */
export function checkReach({ covered, entries }, { allows, must }) {
  const started = entries.some(({ type }) => type === "attempt-started");
  const left = started ? must.filter((site) => !covered.some((it) => it.site === site)) : [];
  return [
    ...covered
      .filter((result) => !allows(result))
      .map(({ site }) => `${site} stands, but was rewound`),
    ...left.map((site) => `${site} was not rewound`),
  ];
}

/**
 * With `whole`, the attempt got as far as its dry run did, so it must have rewound all of `listed`.
 * `dropped` has the ids that an earlier upgrade listed, and may have left to this attempt.
 */
export function checkListed({ entries }, listed, whole, dropped = []) {
  const rewound = entries.flatMap((entry) => (entry.type === "rewound" ? entry.steps : []));
  const ids = listed.map(({ id }) => id);
  const unlisted = rewound.filter((id) => !ids.includes(id) && !dropped.includes(id));
  const standing = whole ? ids.filter((id) => !rewound.includes(id)) : [];
  return [
    ...unlisted.map((id) => `${id} was rewound, but the dry run left it out`),
    ...standing.map((id) => `the dry run listed ${id}, which still counts`),
  ];
}

/** A retry asks before it repeats a finished step outside the failed items. */
export function checkConfirmed({ covered }, toConfirm, layout, failedItems) {
  const hasFailed = ({ site, key, node }) =>
    (node.kind === "call" ? node.throws : key === node.throwsIn) ||
    failedItems.some((item) => item.site === site);
  return covered
    .filter(({ site, kind, ok }) => kind === "step" && ok && layout.node(site))
    .filter(({ site }) => !layout.itemsAround(site).some(hasFailed))
    .filter(({ id }) => !toConfirm.some((step) => step.id === id))
    .map(({ site }) => `${site} is repeated by a retry that did not ask`);
}
