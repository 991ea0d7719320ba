import { randomUUID } from "node:crypto";
import { Annotation, Command, END, interrupt, Send, START, StateGraph } from "@langchain/langgraph";
import { SqliteSaver } from "@langchain/langgraph-checkpoint-sqlite";

const State = Annotation.Root({ n: Annotation(), answer: Annotation() });
const thread = (id) => ({ configurable: { thread_id: id }, durability: "sync" });

function open(path) {
  const checkpointer = SqliteSaver.fromConnString(path);
  // Left alone, better-sqlite3 does not sync a commit in WAL mode.
  checkpointer.db.pragma("journal_mode = WAL");
  checkpointer.db.pragma("synchronous = FULL");
  return checkpointer;
}

function asking(path) {
  return new StateGraph(State)
    .addNode("ask", () => ({ answer: interrupt("Ship?") }))
    .addEdge(START, "ask")
    .compile({ checkpointer: open(path) });
}

export async function steps(path, count) {
  const graph = new StateGraph(State)
    .addNode("step", ({ n }) => ({ n: n + 1 }))
    .addEdge(START, "step")
    .addConditionalEdges("step", ({ n }) => (n < count ? "step" : END))
    .compile({ checkpointer: open(path) });
  const started = performance.now();
  const { n } = await graph.invoke(
    { n: 0 },
    { ...thread(randomUUID()), recursionLimit: count + 1 },
  );
  if (n !== count) throw new Error(`LangGraph took ${n} steps.`);
  return performance.now() - started;
}

/** A fan-out with `Send`, which is no slower than `Promise.all` of the functional API's tasks. */
export async function parallel(path, { width, batches }) {
  const Sum = Annotation.Root({ done: Annotation({ reducer: (a, b) => a + b, default: () => 0 }) });
  const total = width * (batches + 1);
  let started;
  const graph = new StateGraph(Sum)
    .addNode("step", () => ({ done: 1 }))
    .addNode("join", ({ done }) => {
      if (done === width) started = performance.now();
      return {};
    })
    .addEdge(START, "join")
    .addConditionalEdges("join", ({ done }) =>
      done < total ? Array.from({ length: width }, (_, n) => new Send("step", { n })) : END,
    )
    .addEdge("step", "join")
    .compile({ checkpointer: open(path) });
  const { done } = await graph.invoke(
    { done: 0 },
    { ...thread(randomUUID()), recursionLimit: total },
  );
  if (done !== total) throw new Error(`LangGraph took ${done} steps.`);
  return performance.now() - started;
}

export async function ask(path, count) {
  const graph = asking(path);
  for (let n = 0; n < count; n++) await graph.invoke({ n }, thread(`q${n}`));
}

export async function answer(path, id) {
  const state = await asking(path).invoke(new Command({ resume: "Yes." }), thread(id));
  if (state.answer !== "Yes.") throw new Error("LangGraph did not take the answer.");
}

/** One pass over the checkpointer, which is quicker than `getState` for each thread. */
export function lister(path) {
  const checkpointer = open(path);
  return async () => {
    const latest = new Map();
    for await (const { config, pendingWrites } of checkpointer.list({})) {
      const run = config.configurable.thread_id;
      if (!latest.has(run)) latest.set(run, pendingWrites);
    }
    return [...latest].flatMap(([run, writes]) =>
      writes
        .filter(([, channel]) => channel === "__interrupt__")
        .flatMap(([, , interrupts]) => interrupts.map(({ value }) => ({ run, text: value }))),
    );
  };
}
