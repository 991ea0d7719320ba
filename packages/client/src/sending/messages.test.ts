import { join } from "node:path";
import { NO_USAGE } from "@awf/core";
import { openStore } from "@awf/store-sqlite";
import { expect, it } from "vitest";
import { inbox, isRefusal, reply, send } from "../index.ts";
import { scratchFolder, startRun } from "../test-support/project.ts";

const to = { run: "w/1", agent: "scout" };

it("takes one of twenty answers, and tells the rest who gave it", async () => {
  const cwd = scratchFolder();
  await (await startRun(cwd, "w/1")).ask("which?");
  const results = await Promise.all(
    Array.from({ length: 20 }, (_, n) =>
      reply({ cwd, ...to, text: `answer ${n}`, author: `holder-${n}` }).catch((error) => error),
    ),
  );
  const winner = results.findIndex((result) => !isRefusal(result));
  expect(results[winner]).toEqual({ ref: "w/1", id: "1.1", status: "running" });
  const losers = results.filter((result) => isRefusal(result, "expired"));
  expect(losers.map(({ message }) => message)).toEqual(
    Array(19).fill(expect.stringContaining(`by holder-${winner} `)),
  );
  expect((await inbox({ cwd })).filter(({ kind }) => kind === "answered")).toMatchObject([
    { id: "1.1", answer: `answer ${winner}`, via: "command" },
  ]);
});

it("answers 1.10, and not by the id 1.1", async () => {
  const cwd = scratchFolder();
  const run = await startRun(cwd, "w/1");
  for (let n = 1; n < 10; n++) await run.say("news");
  await run.ask("which?");
  const answer = { cwd, ...to, text: "that" };
  await expect(reply({ ...answer, to: "1.1" })).rejects.toMatchObject({ code: "expired" });
  expect(await reply({ ...answer, to: "1.10" })).toMatchObject({ id: "1.10" });
});

it("sends text unchanged, until the run has ended", async () => {
  const cwd = scratchFolder();
  const run = await startRun(cwd, "w/1");
  const text = " -007 $(x) '\"\n\n🎉\u001b[2J\n";
  const { id } = await send({ cwd, ...to, text, via: "web" });
  expect((await inbox({ cwd })).at(-1)).toMatchObject({ id, from: "lead", text, via: "web" });
  await run.fail();
  await expect(send({ cwd, ...to, text })).rejects.toMatchObject({ code: "ended" });
});

it("warns of the message that leaves no room for an answer, and of no other", async () => {
  const cwd = scratchFolder();
  const run = await startRun(cwd, "w/1");
  for (let n = 0; n < 38; n++) await run.say("news");
  expect(await send({ cwd, ...to, text: "More?" })).not.toHaveProperty("warning");
  const { warning } = await send({ cwd, ...to, text: "Well?" });
  expect(warning).toContain("scout will read this, but cannot answer: it was the last of the 40");
  await expect(send({ cwd, ...to, text: "Hello?" })).rejects.toMatchObject({ code: "limit" });
});

it.each([
  ["no-run", { run: "w/2" }],
  ["unknown-agent", { agent: "nobody" }],
  ["no-participant", { as: "nobody" }],
  ["empty", { text: " \n" }],
  ["usage", { text: 7 as never }],
  ["usage", { run: undefined as never }],
])("refuses %s for %j", async (code, wrong) => {
  const cwd = scratchFolder();
  await startRun(cwd, "w/1");
  const error = await send({ cwd, ...to, text: "hi", ...wrong }).catch((error) => error);
  expect(isRefusal(error) && error.code).toBe(code);
});

it("does not take any error with a code for a refusal", () => {
  expect(isRefusal(Object.assign(new Error("no"), { code: "expired" }))).toBe(false);
});

it("does not mistake a new run for the pruned one whose name it has", async () => {
  const cwd = scratchFolder();
  const ask = async (text) => (await startRun(cwd, "w/1")).ask(text);
  await ask("Old?");
  await reply({ cwd, run: "w/1", agent: "scout", text: "Yes." });
  await reply({ cwd, run: "w/1", agent: "scout", text: "Again." }).catch(() => undefined);
  const store = await openStore(join(cwd, ".awf/runs"));
  await store.remove("w/1", (await store.read("w/1", 0)).length);
  await store.close();

  await ask("New?");
  expect(await reply({ cwd, run: "w/1", agent: "scout", text: "Yes." })).toMatchObject({
    id: "1.1",
  });
});

it("confirms one of several assumptions, and gives the ref of one that it overrules", async () => {
  const cwd = scratchFolder();
  const { submit } = await startRun(cwd, "w/1");
  const { agent } = to;
  await submit({
    type: "allow",
    from: agent,
    to: "lead",
    purpose: "Guess.",
    assumeAfterMs: 0,
    replaces: true,
  });
  for (const [index, assume] of ["Keep it", "Blue"].entries()) {
    const [question, turn] = [`1.${index + 1}`, `scout:${index + 1}`];
    const at = { step: "s", branch: "", worktree: "w", ref: `refs/${question}` };
    await submit({
      type: "send",
      agent,
      turn,
      peer: "lead",
      text: "?",
      asks: { options: [], assume },
    });
    await submit({ type: "end-turn", agent, ending: "completed", heard: true, usage: NO_USAGE });
    await submit({ type: "assume", agent, question, ...at });
    await submit({ type: "start-turn", agent, kind: "resumed" });
  }
  await expect(reply({ cwd, ...to, confirm: true })).rejects.toThrow(
    '--to: 1.1 (assumes "Keep it"), 1.2 (assumes "Blue")',
  );
  await expect(reply({ cwd, ...to, confirm: true, text: "Yes" })).rejects.toThrow("not both");
  expect(await reply({ cwd, ...to, to: "1.2", text: "Red" })).toMatchObject({
    assumption: "overruled",
    savedAt: "refs/1.2",
  });
  expect(await reply({ cwd, ...to, confirm: true })).toMatchObject({
    id: "1.1",
    assumption: "confirmed",
  });
});

it("confirms nothing that was not assumed", async () => {
  const cwd = scratchFolder();
  await (await startRun(cwd, "w/1")).ask("Why?");
  await expect(reply({ cwd, ...to, confirm: true })).rejects.toThrow("no assumption to confirm");
});
