import { defineWorkflow, ParticipantReply, z } from "@awf/workflow";
import { expect, test } from "vitest";
import { answer } from "./index.ts";
import { killable } from "./killable.ts";
import { MemoryStore } from "./memory-store.ts";
import { runOn } from "./rig.ts";
import { deeds, violations } from "./test-support/invariants.ts";
import { witness } from "./test-support/witness.ts";
import { VirtualClock } from "./virtual-clock.ts";

const reminding = defineWorkflow({
  meta: { name: "reminding" },
  events: { "owner:reply": ParticipantReply },
  async run(wf) {
    const owner = await wf.participants.connect({ key: "owner" });
    for (let day = 1; ; day++) {
      await owner.post(`Day ${day}.`);
      const won = await wf.race("verdict", { owner, reminder: "1d" });
      if (won.owner) return won.owner.text;
    }
  },
});

test("waits that follow each other are one request, wherever the run is killed", async () => {
  const sweep = async (cut) => {
    const points = [];
    const intercept = (process) => killable(process, (point) => points.push(point) === cut);
    const rig = { cwd: "/", store: new MemoryStore(), clock: new VirtualClock(0), intercept };
    const events = [{ name: "owner:reply", data: { text: "Yes." }, after: "60h" }];
    const { ending, entries } = await runOn({ ...rig, purelyVirtual: true }, reminding, { events });
    const requests = entries.filter(({ type }) => type.startsWith("request"));
    const story = requests.map(({ text, end }) => text ?? end.kind);
    return { points, outcome: [ending.value, new Set(requests.map(({ id }) => id)).size, story] };
  };
  const whole = await sweep();
  expect(whole.outcome).toEqual(["Yes.", 1, ["Day 1.", "Day 2.", "Day 3.", "answered"]]);
  for (const [index, point] of whole.points.entries())
    expect((await sweep(index + 1)).outcome, `${index + 1}, ${point}`).toEqual(whole.outcome);
});

const checked = defineWorkflow({
  meta: { name: "checked" },
  async run(wf) {
    const owner = await wf.participants.connect({ key: "owner" });
    return wf.parallel(["mends", "stuck"], async (key) => {
      const worker = await wf.agents.open({ key, runtime: "codex" });
      await wf.messages.allow({ between: [worker, owner], purpose: "Scope." });
      const { outcome } = await worker.run({ prompt: "Go.", check: "make", mustChange: true });
      return outcome.answered ? [outcome.value, outcome.check] : outcome.reason;
    });
  },
});

test("checks give the same outcomes after the same tries, wherever the run is killed", async () => {
  const sweep = async (cut) => {
    const seen = { acknowledged: [], turns: [], faults: [], points: [] };
    const ran = [];
    const dies = (point) => seen.points.push(point) === cut;
    const intercept = (process) =>
      killable({ ...process, host: witness(process.host, seen) }, dies);
    const rig = { cwd: "/", store: new MemoryStore(), clock: new VirtualClock(0), intercept };
    const work = answer(async ({ agent, failedCheck, send }) => {
      if (!failedCheck?.output) return `try ${(failedCheck?.try ?? 0) + 1}`;
      const text = `May ${agent} mend ${failedCheck.output}?`;
      return (await send("owner", text, { awaitReply: true })).text;
    });
    const finished = await runOn({ ...rig, purelyVirtual: true }, checked, {
      park: true,
      agents: { "*": work },
      participants: { owner: (it) => it.asks && it.reply(`Yes: ${it.text}`, { after: "1h" }) },
      check: {
        "*"({ agent, try: count }) {
          ran.push(`${agent} ${count}`);
          if (agent === "mends" && count === 1) return "no change";
          return { ok: agent === "mends" && count === 3, output: `fault ${count}` };
        },
      },
    });
    const ended = finished.entries.filter(({ type }) => type === "check-ended");
    const tries = ended.map(({ agent, try: count }) => `${agent} ${count}`).sort();
    const starts = finished.entries.filter(({ type }) => type === "check-started").length;
    return { ...finished, ...seen, ran, tries, starts };
  };
  const whole = await sweep();
  expect(whole.ending.value).toEqual([
    ["Yes: May mends mend fault 2?", { command: "make" }],
    "the check `make` still failed after 3 tries:\nfault 3",
  ]);

  for (const [index, point] of whole.points.entries()) {
    const where = `killed at point ${index + 1}, ${point}`;
    const killed = await sweep(index + 1);
    expect(killed.ending, where).toEqual(whole.ending);
    expect(violations(killed), where).toEqual([]);
    expect([deeds(killed), killed.tries], where).toEqual([deeds(whole), whole.tries]);
    // Each agent may have had one try under way, and only that runs again.
    expect(killed.ran.length, where).toBeLessThanOrEqual(killed.starts);
    expect(killed.starts, where).toBeLessThanOrEqual(whole.starts + 2);
  }
});

const building = defineWorkflow({
  meta: { name: "building" },
  async run(wf) {
    const built = await wf.parallel(["api", "ui"], async (key) => {
      const { stdout } = await wf.exec(["build", key]);
      return wf.exec(["test", stdout], { reject: true }).catch(({ exitCode }) => exitCode);
    });
    await wf.sleep("cool-off", "1h");
    return [built, (await wf.exec("publish")).ok];
  },
});

test("a command whose result is recorded never runs again, wherever the run is killed", async () => {
  const sweep = async (cut) => {
    const points = [];
    const intercept = (process) => killable(process, (point) => points.push(point) === cut);
    const rig = { cwd: "/", store: new MemoryStore(), clock: new VirtualClock(0), intercept };
    const exec = {
      "test ui.js": { exitCode: 2 },
      "*": ({ command }) => ({ stdout: `${command[1]}.js` }),
    };
    const finished = await runOn({ ...rig, purelyVirtual: true }, building, { park: true, exec });
    return { ...finished, points };
  };
  const whole = await sweep();
  expect(whole.ending.value).toMatchObject([[{ stdout: "api.js.js" }, 2], true]);

  for (const [index, point] of whole.points.entries()) {
    const where = `killed at point ${index + 1}, ${point}`;
    const { ending, entries } = await sweep(index + 1);
    expect(ending, where).toEqual(whole.ending);
    const results = entries.filter(({ type, step }) => type === "step-ended" && /exec:/.test(step));
    expect(results, where).toHaveLength(5);
    for (const result of results) {
      const later = entries.slice(entries.indexOf(result) + 1);
      expect(
        later.filter(({ step }) => step === result.step),
        where,
      ).toEqual([]);
    }
  }
});

const migrating = defineWorkflow({
  meta: { name: "migrating" },
  args: z.object({ service: z.string() }),
  async run(wf, { service }) {
    const owner = await wf.participants.connect({ key: "owner" });
    const author = await wf.agents.open({ key: "author", runtime: "codex" });
    const plan = await wf.stage("plan", async () => {
      await wf.messages.allow({ from: author, to: owner, purpose: "Scope." });
      return (await author.run({ prompt: service })).outcome.value;
    });
    if (plan === "No.") wf.stop("refused");
    return wf.stage("check", async () => {
      const reviewer = await wf.agents.open({ key: "reviewer", runtime: "codex" });
      return (await reviewer.run({ prompt: plan })).outcome.value;
    });
  },
});

const migratingAll = defineWorkflow({
  meta: { name: "migrating-all" },
  run: (wf) =>
    wf.parallel(["api", "db", "ui"], (service) =>
      wf.call(migrating, { service }, { key: service }).catch(({ reason }) => reason),
    ),
});

test("three children each do their work once, wherever the run is killed", async () => {
  const replies = { api: ["Yes, api.", "2h"], db: ["No.", "1h"], ui: ["Yes, ui.", "2h"] };
  const sweep = async (cut) => {
    const seen = { acknowledged: [], turns: [], faults: [], points: [] };
    const dies = (point) => seen.points.push(point) === cut;
    const intercept = (process) =>
      killable({ ...process, host: witness(process.host, seen) }, dies);
    const rig = { cwd: "/", store: new MemoryStore(), clock: new VirtualClock(0), intercept };
    const ask = async ({ prompt, send }) =>
      (await send("owner", prompt, { awaitReply: true })).text;
    const finished = await runOn({ ...rig, purelyVirtual: true }, migratingAll, {
      park: true,
      agents: {
        "*/author": answer(ask),
        "*/reviewer": answer((turn) => `Checked: ${turn.prompt}`),
      },
      participants: {
        owner: (it) => it.asks && it.reply(replies[it.text][0], { after: replies[it.text][1] }),
      },
    });
    return { ...finished, ...seen };
  };
  const whole = await sweep();
  expect(whole.ending.value).toEqual(["Checked: Yes, api.", "refused", "Checked: Yes, ui."]);

  for (const [index, point] of whole.points.entries()) {
    const where = `killed at point ${index + 1}, ${point}`;
    const killed = await sweep(index + 1);
    expect(killed.ending, where).toEqual(whole.ending);
    expect(violations(killed), where).toEqual([]);
    expect(deeds(killed), where).toEqual(deeds(whole));
  }
});
