import { ChildStoppedError, defineWorkflow, z } from "@awf/workflow";
import { TICKS } from "./program.ts";
import { keyOf, siteOf } from "./sites.ts";

const EVENTS = { go: z.object({}), tick: z.object({ n: z.number() }) };
/** Stands in the value for an item of a settled `parallel` that threw. */
export const FAILED = "failed item";

class Planned extends Error {}

/**
 * The workflow that does what `program` says. Each step's value and each prompt names its site.
 * `world` does the steps' work and hears of each result.
 */
export function workflowOf(program, world) {
  return defineWorkflow({
    meta: { name: "generated" },
    events: program.events ? EVENTS : undefined,
    onChange: program.keeps ? "keep" : undefined,
    async run(wf) {
      const boss = await wf.participants.connect({ key: "boss" });
      const go = program.events && wf.signal("go");
      return runBlock(
        { wf, world, boss, go, reversed: program.reversed, within: {}, agent: "w" },
        program.body,
      );
    },
  });
}

async function runBlock(context, block) {
  const values = [];
  for (const node of block) {
    const name = `<${siteOf(node.id, context.within)}>`;
    values.push((await NODES[node.kind](context, node, name)) ?? null);
  }
  return values;
}

function inside(context, { id }, which, agent = context.agent) {
  return { ...context, within: { ...context.within, [id]: which }, agent };
}

const NODES = {
  async step({ wf, world }, node, name) {
    const value = await wf.step(node.name ?? node.id, { errors: [Planned] }, async () => {
      if (!(await world.work(name))) throw new Error(`${name} broke`);
      if (node.throws) throw new Planned(name);
      return name;
    });
    return world.handed(name, value);
  },

  async turn({ wf, world, agent: key }, { wording = 0 }, name) {
    const prompt = `${name} wording ${wording}`;
    const agent = await wf.agents.open({ key, runtime: "codex" });
    const { outcome } = await agent.run({ prompt });
    if (!outcome.answered) throw new Error(`${name} got no answer: ${outcome.reason}`);
    return world.handed(prompt, outcome.value);
  },

  async question({ wf, world, boss }, { wording = 0 }, name) {
    const text = `${name} wording ${wording}`;
    return world.handed(text, await wf.agents.human(text, { ask: boss }));
  },

  sleep: ({ wf }, { id, minutes }) => wf.sleep(id, `${minutes}m`),

  log: ({ wf }, _node, name) => wf.log(name),

  async race({ wf, go }, { id, by }) {
    const arms = by === "event" ? { go } : { soon: "3m", late: "1h" };
    return (await wf.race(id, arms)).key;
  },

  stage: (context, node, name) =>
    context.wf.stage(keyOf(siteOf(node.id, context.within)), async () => {
      const values = await runBlock(context, node.blocks[0]);
      if (node.throws) throw new Planned(name);
      return values;
    }),

  call(context, node, name) {
    const run = async (wf) => {
      const values = await runBlock({ ...context, wf }, node.blocks[0]);
      if (node.throws === "stop") wf.stop(name);
      if (node.throws) throw new Planned(name);
      return values;
    };
    const child = defineWorkflow({ meta: { name: "child" }, run });
    return context.wf.call(child, {}, { key: keyOf(siteOf(node.id, context.within)) });
  },

  async parallel(context, node, name) {
    const { keys, naming, settle, concurrency } = node;
    for (const key of keys) context.world.lists(siteOf(node.id, inside(context, node, key).within));
    // A keyed list may come in another order in each attempt. The value has the program's order.
    const ordered = (list) => (naming === "key" && context.reversed ? list.toReversed() : list);
    const results = await context.wf.parallel(
      ordered(naming === "text" ? keys : keys.map((key) => ({ key }))),
      async (item) => {
        const key = item.key ?? item;
        const own = inside(context, node, key, `${context.agent}-${key}`);
        const values = await runBlock(own, node.blocks[0]);
        if (key === node.throwsIn) throw new Planned(name);
        return values;
      },
      { settle, concurrency, ...(naming === "key" && { key: ({ key }) => key }) },
    );
    return ordered(settle ? results.map(({ ok, value }) => (ok ? value : FAILED)) : results);
  },

  all: (context, { blocks }) =>
    Promise.all(
      blocks.map((block, n) => runBlock({ ...context, agent: `${context.agent}-${n}` }, block)),
    ),

  async try(context, { blocks: [body, handler] }) {
    try {
      return await runBlock(context, body);
    } catch (error) {
      if (!(error instanceof Planned || error instanceof ChildStoppedError)) throw error;
      return [error.message, await runBlock(context, handler)];
    }
  },

  async loop(context, node) {
    const values = [];
    for (const pass of [1, 2])
      values.push(await runBlock(inside(context, node, pass), node.blocks[0]));
    return values;
  },

  async select(context, node) {
    const { wf } = context;
    const passes = wf.state("passes", []);
    for await (const { tick } of wf.select({ tick: wf.signal("tick") })) {
      const { n } = tick.data;
      passes.set([...passes.get(), n]);
      const values = await runBlock(inside(context, node, n), node.blocks[0]);
      passes.set([...passes.get(), values]);
      if (n === TICKS) break;
    }
    return passes.get();
  },
};
