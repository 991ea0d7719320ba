import { answer, testWorkflow } from "@awf/testing";
import { defineWorkflow } from "@awf/workflow";
import { expect, test } from "vitest";

const HOUR = 3_600_000;
const flow = (run, more = {}) => defineWorkflow({ meta: { name: "flow" }, run, ...more });
const asks = answer(async (turn) => {
  const sent = await turn.send("lead", "Keep the old API?", { awaitReply: true, assume: "Keep" });
  return sent.kind === "refused" ? sent.message : sent.kind;
});
const confirms = { lead: (event) => event.kind === "message" && event.confirm({ after: "8h" }) };
const hoursOf = (wf) => {
  const start = wf.now();
  return () => (wf.now() - start) / HOUR;
};

async function team(wf, key = "dev", spec = {}) {
  const tree = await wf.worktree(key);
  const dev = await wf.agents.open({ key, runtime: "claude", cwd: tree.cwd, ...spec });
  const lead = await wf.participants.connect({ key: "lead" });
  await wf.messages.allow({ from: dev, to: lead, purpose: "Scope.", assume: true });
  return { tree, dev, lead };
}
async function assume(wf, key) {
  const made = await team(wf, key);
  await made.dev.run({ prompt: "Tidy the API." });
  return made;
}
const play = (workflow, options = {}) =>
  testWorkflow(workflow, { agents: { dev: asks }, participants: confirms, ...options });

test.each([
  ["a step", 8, (wf) => wf.step("push", () => 1)],
  ["an undoable step", 0, (wf) => wf.step("format", { undoable: true }, () => 1)],
  ["a post", 8, (_wf, { lead }) => lead.post("Done.")],
  ["the end of an inner stage", 0, (wf) => wf.stage("inner", () => 1)],
])("%s is over %i hours after the assumption", async (_what, hours, act) => {
  const run = await play(
    flow(async (wf) => {
      const elapsed = hoursOf(wf);
      await act(wf, await assume(wf));
      return elapsed();
    }),
  );
  expect(run.value).toBe(hours);
});

const ends = {
  return: () => 1,
  throw: () => Promise.reject(new Error("No good.")),
};
const branches = {
  item: (wf, code) => wf.parallel([1], () => code(wf)),
  stage: (wf, code) => wf.stage("work", () => code(wf)),
  child: (wf, code) => wf.call(flow(code)),
};
test.each(Object.keys(branches).flatMap((it) => Object.keys(ends).map((end) => [it, end])))(
  "the end of a %s by a %s waits",
  async (branch, end) => {
    const run = await play(
      flow(async (wf) => {
        const elapsed = hoursOf(wf);
        const code = (inner) => assume(inner).then(ends[end]);
        const how = await branches[branch](wf, code).then(
          () => "return",
          (error) => (error.message === "No good." ? "throw" : error.message),
        );
        return [how, elapsed()];
      }),
      { agents: { dev: asks, "flow/dev": asks } },
    );
    expect(run.value).toEqual([end, 8]);
  },
);

test.each(["item", "stage"])("`wf.stop` in a %s stops the run at the confirmation", async (it) => {
  const run = await play(
    flow((wf) => branches[it](wf, () => assume(wf).then(() => wf.stop("No.")))),
  );
  expect(run.ending).toMatchObject({ outcome: "stopped", reason: "No." });
  expect(run.inbox).toContainEqual(expect.objectContaining({ outcome: "confirmed" }));
});
