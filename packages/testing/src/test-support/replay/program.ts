/**
 * A program is a workflow as data: a block, which is a list of nodes. A node has an `id`, a `kind`,
 * and `blocks` if it holds other nodes.
 */

export const KEYS = ["a", "b", "c"];
export const PROMPTED = ["turn", "question"];
/** How many events the `select` loop takes. */
export const TICKS = 3;

export function generateProgram(random) {
  const events = random.chance(0.6);
  let count = 0;
  let hasLoop = false;
  const node = (kind, fields) => ({ id: `n${++count}`, kind, ...fields });
  const minutes = () => random.pick([0, 0, 1, 2, 5, 30]);
  const work = (kind) => node(kind, { minutes: minutes(), flaky: random.chance(0.15) });

  const leaf = () =>
    random.pick([
      () => work("step"),
      () => work("step"),
      () => work("turn"),
      () => work("turn"),
      () => node("question"),
      () => node("sleep", { minutes: 1 + minutes() }),
      () => node("log"),
      () => node("race", { by: events && random.chance(0.6) ? "event" : "time" }),
    ])();

  /** `place.once` is where code runs a single time in one branch, as a stage must. */
  const block = (place, most = 3) => random.times(1, most, () => any(place));
  const inner = (place, once = false) => ({ ...place, depth: place.depth + 1, once });
  const stage = (place, fields) => node("stage", { blocks: [block(inner(place))], ...fields });
  /** A child has stages of its own, but no events. */
  const call = (place, fields) =>
    node("call", { blocks: [block({ ...inner(place, true), inChild: true })], ...fields });
  const parallel = (place, fields) =>
    node("parallel", {
      keys: KEYS.slice(random.between(0, 1), random.between(2, 3)),
      naming: random.pick(["key", "text", "index"]),
      concurrency: random.pick([undefined, undefined, 1]),
      blocks: [block(inner(place))],
      ...fields,
    });
  const branch = (place) => [
    ...(random.chance(0.3) ? block(inner(place), 1) : []),
    node("step", { minutes: minutes() }),
    node("step", { name: "read", minutes: minutes(), flaky: random.chance(0.1) }),
  ];
  const caught = (place) => {
    const thrower = random.pick([
      () => [...block(inner(place), 2), node("step", { minutes: minutes(), throws: true })],
      () => [parallel(place, { throwsIn: "b" })],
      () => [call(place, { throws: random.pick(["error", "stop"]) })],
      ...(place.once ? [() => [stage(place, { throws: true })]] : []),
    ]);
    return node("try", { blocks: [thrower(), block(inner(place), 1)] });
  };

  function any(place) {
    if (place.depth >= 3 || random.chance(0.3 + 0.2 * place.depth)) return leaf();
    if (events && place.once && !place.inChild && !hasLoop && random.chance(0.2)) {
      hasLoop = true;
      return node("select", { blocks: [block(inner(place), 2)] });
    }
    if (place.once && random.chance(0.4)) return stage(place);
    return random.pick([
      () => parallel(place),
      () => parallel(place, { settle: true }),
      () => node("all", { blocks: [branch(place), branch(place)] }),
      () => node("loop", { blocks: [block(inner(place), 2)] }),
      () => caught(place),
      () =>
        random.chance(0.7)
          ? call(place)
          : parallel(place, { settle: random.chance(0.5), blocks: [[call(inner(place))]] }),
    ])();
  }

  const top = { depth: 0, once: true };
  const park = events || random.chance(0.7);
  return { events, park, body: random.times(2, 5, () => any(top)), keeps: random.chance(0.2) };
}

/** Every node, with its `trail`: the node's place in each block from the top down to its own. */
export function placesIn(block, trail = [], owner = undefined, arm = 0) {
  return block.flatMap((node, index) => {
    const own = [...trail, { owner, arm, index }];
    const inside = (node.blocks ?? []).flatMap((each, n) => placesIn(each, own, node, n));
    return [{ node, block, trail: own }, ...inside];
  });
}

/** The program as text, for a failure's message. */
export function print(block, indent = "") {
  return block
    .flatMap(({ id, kind, blocks = [], ...fields }) => {
      const set = Object.entries(fields).filter(([, value]) => value);
      const line = [id, kind, ...set.map(([name, value]) => `${name}=${value}`)].join(" ");
      const inside = blocks.map((each) => print(each, `${indent}  `)).join(`\n${indent}  --\n`);
      return [indent + line, ...(inside ? [inside] : [])];
    })
    .join("\n");
}
