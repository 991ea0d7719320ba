import { answer, testWorkflow } from "@awf/testing";
import { defineWorkflow } from "@awf/workflow";

const HOUR = 3_600_000;
export const flow = (run, more = {}) => defineWorkflow({ meta: { name: "flow" }, run, ...more });
export const asks = answer(async (turn) => {
  const sent = await turn.send("lead", "Keep the old API?", { awaitReply: true, assume: "Keep" });
  return sent.kind === "refused" ? sent.message : sent.kind;
});
export const confirms = {
  lead: (event) => event.kind === "message" && event.confirm({ after: "8h" }),
};
export const hoursOf = (wf) => {
  const start = wf.now();
  return () => (wf.now() - start) / HOUR;
};

export async function team(wf, key = "dev", spec = {}, assume = true) {
  const tree = await wf.worktree(key);
  const dev = await wf.agents.open({ key, runtime: "claude", cwd: tree.cwd, ...spec });
  const lead = await wf.participants.connect({ key: "lead" });
  await wf.messages.allow({ from: dev, to: lead, purpose: "Scope.", assume });
  return { tree, dev, lead };
}
export async function assume(wf, key) {
  const made = await team(wf, key);
  await made.dev.run({ prompt: "Tidy the API." });
  return made;
}
export const play = (workflow, options = {}) =>
  testWorkflow(workflow, {
    participants: confirms,
    land: { "*": { landed: true } },
    ...options,
    agents: { dev: asks, "*": answer("ok"), ...options.agents },
  });

/** Asks with an assumption, and goes on with `then` in the turn that follows. */
export const asksThen = (then) =>
  answer(async (turn) => {
    await turn.send("lead", "Keep the old API?", { awaitReply: true, assume: "Keep" });
    return then(turn);
  });
export const openIn = (wf, key, cwd) => wf.agents.open({ key, runtime: "claude", cwd });
/** Runs each function as an item, and gives its value or its error's message. */
export async function sideBySide(wf, ...codes) {
  const settled = await wf.parallel(codes, (code) => code(), { settle: true });
  return settled.map((it) => (it.ok ? it.value : it.error.message));
}
