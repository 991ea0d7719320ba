import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { defineWorkflow, Moment, ParticipantReply, z } from "@awf/workflow";
import { afterAll, describe, expect, test } from "vitest";
import { answer, testWorkflow } from "./index.ts";

const opening = (spec, use = (_agent) => undefined) =>
  defineWorkflow({
    meta: { name: "opening" },
    async run(wf) {
      await use(await wf.agents.open({ key: "dev", runtime: "claude", ...spec }));
      return "opened";
    },
  });
const define = (run) => defineWorkflow({ meta: { name: "flow" }, run });
const empty = mkdtempSync(join(tmpdir(), "empty-"));
afterAll(() => rmSync(empty, { recursive: true }));
const mcp = { docs: { command: "docs-server" } };

describe("an agent's spec", () => {
  test.each([
    [{ runtime: 7 }, "The `runtime` of dev is a name"],
    [{ runtime: ["claude", null] }, "The `runtime` of dev is a name"],
    [{ runtime: { model: "opus" } }, "The `runtime` of dev is a name"],
    [{ runtime: { harness: "claude", model: 4 } }, "Each value is text"],
    [{ runtime: { harness: "mine", modle: "x" } }, 'has no option "modle"'],
    [{ runtime: { alias: "mine", model: "x" } }, 'has no option "model"'],
    [{ runtime: { harness: "mine", placement: "pane" } }, 'There is no placement "pane"'],
    [{ runtime: ["codex", { harness: "claude", effort: "ultra" }] }, "claude has no effort"],
    [{ runtime: "cursor", mcp }, "which cursor cannot be given"],
    [{ cwd: 7 }, "The `cwd` of dev must be text"],
    [{ env: "CI=1" }, "The `env` of dev is an object"],
    [{ env: { CI: "\0" } }, "with no NUL"],
    [{ permissions: "all" }, "The `permissions` of dev"],
    [{ skills: [{ path: "review" }] }, "holds a SKILL.md"],
    [{ sandbox: { network: ["https://example.com"] } }, "Write a host alone"],
  ])("%j fails the run", async (spec, reason) => {
    const run = await testWorkflow(opening(spec));
    expect(() => run.value).toThrow(reason);
    expect(run.agents).toEqual([]);
  });

  test.each([
    ["claude", (agent) => agent.set({ effort: "ultra" }), "claude has no effort"],
    ["claude", (agent) => agent.set({ model: 4 }), "The `model` of dev.set must be text"],
    ["cursor", (agent) => agent.compact(), "cannot compact"],
    ["cursor", (agent) => agent.fork({ key: "copy" }), "cannot fork"],
    ["cursor", (agent) => agent.hooks.on(Moment.PERMISSION_REQUEST, () => {}), "never asks"],
  ])("%s is refused what it cannot do: %#", async (runtime, use, reason) => {
    const run = await testWorkflow(opening({ runtime }, use));
    expect(() => run.value).toThrow(reason);
  });

  test.each([
    [{ runtime: { alias: "fast", effort: "any" }, mcp }, {}],
    [{ cwd: "packages/api" }, {}],
    [{ cwd: "cloned" }, { cwd: empty, exec: { "git clone *": {} } }],
  ])("%j is not refused on a guess", async (spec, options) => {
    expect((await testWorkflow(opening(spec), options)).value).toBe("opened");
  });

  test("a `cwd` that the user's own folder lacks fails the run", async () => {
    const run = await testWorkflow(opening({ cwd: "api" }), { cwd: empty });
    expect(() => run.value).toThrow("is not a folder");
  });

  test.each([
    ["keeps its own model", (agent) => agent.set({ model: "opus" })],
    ["cannot fork", (agent) => agent.fork({ key: "copy" })],
    ["cannot compact", (agent) => agent.compact()],
  ])("the calling session %s", async (reason, use) => {
    const workflow = define(async (wf) => use(await wf.agents.caller({ key: "me" })));
    expect((await testWorkflow(workflow, { here: true })).ending.reason).toContain(reason);
  });

  test("`config` says which runtimes there are", async () => {
    const config = { runtimes: { fast: { harness: "cursor" } } };
    const play = (spec) => testWorkflow(opening(spec), { config });
    expect((await play({ runtime: "fast" })).value).toBe("opened");
    expect((await play({ runtime: "fats" })).ending.reason).toContain('no runtime "fats"');
    expect((await play({ runtime: "fast", mcp })).ending.reason).toContain("cursor cannot");
  });
});

describe("a branch", () => {
  test.each([
    [["Fix the login"], "is not a valid name for a git branch"],
    [["fix", "fix"], "the branch fix is checked out in"],
    [["fix", "fix/login"], "one name would be a folder of the other"],
  ])("of %j is refused, as git would", async (branches, reason) => {
    const workflow = define(async (wf) => {
      for (const [n, branch] of branches.entries()) await wf.worktree(`tree-${n}`, { branch });
    });
    expect((await testWorkflow(workflow)).ending.reason).toContain(reason);
  });

  test("that git would refuse gets no landing", async () => {
    const workflow = define(async (wf) => wf.land(await wf.worktree("fix"), { onto: "my main" }));
    const run = await testWorkflow(workflow, { land: { fix: { landed: true } } });
    expect(run.value).toEqual({ landed: false, reason: expect.stringContaining("not a valid") });
  });
});

describe("an event loop", () => {
  const events = { ping: z.object({}), done: z.object({}), "owner:reply": ParticipantReply };
  const ping = { name: "ping", data: {} };
  const done = { name: "done", data: {} };

  const counting = (spec = {}) =>
    defineWorkflow({
      meta: { name: "counting" },
      events,
      async run(wf) {
        const dev = await wf.agents.open({ key: "dev", runtime: "claude", ...spec });
        const owner = await wf.participants.connect({ key: "owner" });
        const kept = wf.state("count", 0);
        let local = 0;
        const sources = { ping: wf.signal("ping"), done: wf.signal("done"), owner };
        for await (const won of wf.select(sources)) {
          if (won.done) break;
          await dev.run({ prompt: "Look." });
          local++;
          kept.set(kept.get() + 1);
          if (kept.get() < 3) await owner.post("More?");
          else if (won.owner) break;
        }
        return { local, kept: kept.get() };
      },
    });
  const agents = { dev: answer("Seen.") };

  test("parks between events, so a local count starts over", async () => {
    const run = await testWorkflow(counting(), { agents, events: [ping, ping, done] });
    expect(run.value).toEqual({ local: 0, kept: 2 });
  });

  test("parks before a person's reply to a post", async () => {
    const participants = { owner: (post) => post.reply("Yes.") };
    const run = await testWorkflow(counting(), { agents, participants, events: [ping] });
    expect(run.value).toEqual({ local: 1, kept: 3 });
  });

  test("parks before the first 50 events of a long list, and gets the rest in order", async () => {
    const workflow = defineWorkflow({
      meta: { name: "long" },
      events,
      async run(wf) {
        const seen = wf.state("seen", 0);
        for await (const won of wf.select({ ping: wf.signal("ping"), done: wf.signal("done") })) {
          if (won.done) return [seen.get(), wf.attempt];
          seen.set(seen.get() + 1);
        }
      },
    });
    const run = await testWorkflow(workflow, { events: [...Array(80).fill(ping), done] });
    expect(run.value[0]).toBe(80);
    expect(run.value[1]).toBeGreaterThan(50);
    expect(run.value[1]).toBeLessThan(55);
  });

  test("does not park while an agent is kept alive", async () => {
    const workflow = counting({ keepAlive: true });
    const run = await testWorkflow(workflow, { agents, events: [ping, ping, done] });
    expect(run.value).toEqual({ local: 2, kept: 2 });
  });

  test("`receive` gets a batch only of events that share a time", async () => {
    const batches = defineWorkflow({
      meta: { name: "batches" },
      events,
      async run(wf) {
        for (let passes = 1; ; passes++) wf.log(`${(await wf.receive()).length} in ${passes}`);
      },
    });
    const later = { ...ping, after: "1h" };
    const run = await testWorkflow(batches, { events: [ping, ping, later, later] });
    expect(run.logs.map(({ message }) => message)).toEqual(["1 in 1", "1 in 1", "2 in 1"]);
  });
});
