import { defineWorkflow } from "@awf/workflow";
import { expect, test } from "vitest";
import { answer } from "./index.ts";
import { MemoryStore } from "./memory-store.ts";
import { runOn } from "./rig.ts";
import { VirtualClock } from "./virtual-clock.ts";

/** An agent in a worktree asks with no assumption, and is answered after a park. */
function play(terms) {
  const workflow = defineWorkflow({
    meta: { name: "flow" },
    async run(wf) {
      const { cwd } = await wf.worktree("work");
      const dev = await wf.agents.open({ key: "dev", runtime: "claude", cwd });
      const lead = await wf.participants.connect({ key: "lead" });
      await wf.messages.allow({ from: dev, to: lead, purpose: "Scope.", ...terms });
      const { outcome } = await dev.run({ prompt: "Work." });
      return wf.step("push", () => outcome.value);
    },
  });
  const ask = async ({ send }) => (await send("lead", "Which?", { awaitReply: true })).text;
  const rig = { cwd: "/", store: new MemoryStore(), clock: new VirtualClock(0) };
  return runOn({ ...rig, purelyVirtual: true, checkOut: async () => [] }, workflow, {
    park: true,
    agents: { dev: answer(ask) },
    participants: { lead: (event) => event.asks && event.reply("This one.", { after: "8h" }) },
  });
}

test("only a route with `assume` teaches it, and that one line is all that it adds", async () => {
  const linesOf = ({ prompts }) => prompts.flatMap(({ text }) => text.split("\n"));
  const [plain, allowed] = [linesOf(await play({})), linesOf(await play({ assume: true }))];
  expect(plain.join()).not.toMatch(/assum|guess/i);
  expect(allowed).toHaveLength(plain.length + 1);
  expect(allowed.filter((line) => !line.includes("--assume"))).toEqual(plain);
});

test("a route without `assume` records what it did before there were assumptions", async () => {
  const { entries, ending } = await play({});
  expect(ending.value).toBe("This one.");
  expect(JSON.stringify(entries)).not.toMatch(/assum|restsOn|undoable/i);
  const shapes = entries.map(
    ({ type, at, ...rest }) => `${at / 3_600_000}h ${type}: ${Object.keys(rest).sort().join(" ")}`,
  );
  expect(shapes).toMatchInlineSnapshot(`
    [
      "0h attempt-started: attempt format launch",
      "0h worktree-started: base branch copied cwd key path",
      "0h worktree-made: base branch copied copy cwd key path setup",
      "0h agent-opened: agent runtime",
      "0h participant-connected: labels participant",
      "0h route-opened: grant step",
      "0h operation-started: agent operation task",
      "0h turn-started: agent carries kind session turn",
      "0h message: asks from id participant text to",
      "0h turn-ended: agent ending heard session taught turn usage",
      "0h attempt-ended: attempt ending",
      "8h message: answers from id participant text to via",
      "8h attempt-started: attempt format how launch",
      "8h agent-opened: agent runtime",
      "8h participant-connected: labels participant",
      "8h caught-up: ",
      "8h turn-started: agent carries kind session turn",
      "8h result-accepted: agent value",
      "8h turn-ended: agent ending heard session turn usage",
      "8h operation-ended: agent operation outcome",
      "8h step-ended: step value",
      "8h route-closed: grant reason withAttempt",
      "8h attempt-ended: attempt ending",
    ]
  `);
});
