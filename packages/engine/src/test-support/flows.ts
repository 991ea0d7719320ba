import { testWorkflow } from "@awf/testing";
import { defineWorkflow } from "@awf/workflow";

export const HOUR = 3_600_000;

/** Tests a workflow that is just `run`. */
export function flow(run, options = {}) {
  return testWorkflow(defineWorkflow({ meta: { name: "flow" }, run }), options);
}

export function open(wf, ...keys) {
  return Promise.all(keys.map((key) => wf.agents.open({ key, runtime: "codex" })));
}

/** The agent `a`, with a two-way route to the participant `boss`. */
export async function withBoss(wf, terms = {}) {
  const [a] = await open(wf, "a");
  const boss = await wf.participants.connect({ key: "boss", labels: { channel: "#ops" } });
  await wf.messages.allow({ between: [a, boss], purpose: "Ask.", ...terms });
  return { a, boss };
}

/** The agents `a` and `b`, with a route on which `a` starts, or either does. */
export async function pair(wf, { both = false, ...terms } = {}) {
  const [a, b] = await open(wf, "a", "b");
  const ends = both ? { between: [a, b] } : { from: a, to: b };
  await wf.messages.allow({ ...ends, purpose: "Talk.", ...terms });
  return { a, b };
}

/** The answer's value, or else the outcome's kind. */
export async function result(agent, options = {}) {
  const { outcome } = await agent.run({ prompt: "Work.", ...options });
  return outcome.answered ? outcome.value : outcome.kind;
}

export async function ask(turn, peer, options = {}) {
  const sent = await turn.send(peer, "Which?", { awaitReply: true, ...options });
  return sent.text ?? sent.code ?? `${sent.kind}: ${sent.reason}`;
}

/** A promise that the test settles by hand, to hold a script at one point. */
export function gate() {
  let release = () => {};
  const opened = new Promise((resolve) => {
    release = resolve;
  });
  return { opened, release };
}

export function items(run, kind) {
  return run.inbox.filter((item) => item.kind === kind);
}
