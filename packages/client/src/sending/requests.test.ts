import { expect, it } from "vitest";
import { describeRun, emit, inbox, reply, runs, send } from "../index.ts";
import { scratchFolder, startRun } from "../test-support/project.ts";

const TEXT = { type: "object", required: ["text"] };

/** A run whose code has posted to `lead`, and waits for the reply. */
async function waitingRun(schema: object = TEXT, until?: number) {
  const cwd = scratchFolder();
  const run = await startRun(cwd, "w/1", undefined, { "lead:reply": schema, ping: {} });
  await run.submit(
    { type: "post", step: "first", participant: "lead", text: "Ship?" },
    { type: "request", participant: "lead", until },
  );
  return { ...run, at: { cwd, run: "w/1" } };
}

it("lists a request beside a question, with the latest post, until one reply closes it", async () => {
  const { at, submit, ask, record } = await waitingRun();
  await ask("Which?");
  await submit({ type: "post", step: "second", participant: "lead", text: "Well?" });
  const request = { kind: "request", participant: "lead", id: "1.r1", text: "Well?" };
  expect(await inbox({ ...at, open: true })).toMatchObject([{ text: "Which?" }, request]);
  expect(await describeRun(at)).toMatchObject({ requests: [request], questions: [{ id: "1.1" }] });
  expect(await runs({ cwd: at.cwd })).toMatchObject([{ openQuestions: 2 }]);

  const answer = { ...at, agent: "lead", to: "1.r1", text: "Yes." };
  const results = await Promise.allSettled(
    ["x", "y"].map((author) => reply({ ...answer, author })),
  );
  await record.catchUp();
  expect(record.state.mailbox).toMatchObject([{ name: "lead:reply", data: { text: "Yes." } }]);
  const { author } = record.state.mailbox[0].data;
  expect(results.flatMap(({ reason }) => reason ?? [])).toMatchObject([
    { code: "expired", message: expect.stringContaining(`already answered by ${author} `) },
  ]);
  expect(await inbox({ ...at, open: true })).toMatchObject([{ text: "Which?" }]);
  expect((await inbox(at)).at(-1)).toMatchObject({ kind: "answered", id: "1.r1", author });
});

it("leaves the request open when it refuses a reply", async () => {
  const { at, connect } = await waitingRun({ type: "object", required: ["approved"] });
  await connect("other");
  const answer = { ...at, agent: "lead", text: "Yes." };
  await expect(reply(answer)).rejects.toMatchObject({
    code: "event",
    message: expect.stringContaining("awf emit"),
  });
  await expect(reply({ ...answer, agent: "other" })).rejects.toMatchObject({ code: "expired" });
  await expect(reply({ ...answer, agent: "led" })).rejects.toThrow(/`awf reply` from: lead/);
  expect(await inbox({ ...at, open: true })).toHaveLength(1);

  await emit({ ...at, event: "lead:reply", data: { approved: true } });
  expect((await inbox(at)).at(-1)).toMatchObject({ id: "1.r1", answer: '{"approved":true}' });
});

it("refuses a reply in another's name, and warns of one that comes after the timer", async () => {
  const { at } = await waitingRun(TEXT, Date.now());
  const answer = { ...at, agent: "lead", text: "Yes." };
  await expect(reply({ ...answer, as: "other" })).rejects.toMatchObject({ code: "usage" });
  await expect(reply({ ...answer, text: " " })).rejects.toMatchObject({ code: "empty" });
  expect((await reply(answer)).warning).toMatch(/ran out before this reply/);
});

it("gives a reply an event id that no sender has used", async () => {
  const { at, record } = await waitingRun();
  await emit({ ...at, event: "ping", eventId: "reply-1.r1" });
  await reply({ ...at, agent: "lead", text: "Yes." });
  await record.catchUp();
  expect(record.state.mailbox.map(({ id }) => id)).toEqual(["reply-1.r1", "reply-1.r1+"]);
});

it("records a message once for its id, even if the retry comes after the run's end", async () => {
  const { at, fail } = await waitingRun();
  const message = { ...at, agent: "scout", text: "News.", messageId: "m1", author: "x" };
  const receipts = await Promise.all([send(message), send(message)]);
  expect(receipts.map(({ id }) => id)).toEqual(["1.1", "1.1"]);
  expect(receipts.filter(({ duplicate }) => duplicate)).toHaveLength(1);
  await fail();
  expect(await send(message)).toMatchObject({ id: "1.1", duplicate: true });
  expect((await inbox(at)).filter(({ kind }) => kind === "message")).toMatchObject([
    { text: "News.", author: "x", messageId: "m1" },
  ]);
  for (const other of [{ text: "More news." }, { agent: "other" }, { as: "other" }])
    await expect(send({ ...message, ...other })).rejects.toThrow(/not sent. Give it a new id/);
  for (const messageId of ["", 7, "x".repeat(1001)])
    await expect(send({ ...message, messageId })).rejects.toMatchObject({ code: "usage" });
});

it("offers no next step for a retry that finds the run over for good", async () => {
  const { at, submit } = await waitingRun();
  const message = { ...at, agent: "scout", text: "News.", messageId: "m1" };
  await send(message);
  await submit({ type: "end-attempt", ending: { outcome: "cancelled", reason: "enough" } });
  expect(await send(message)).toEqual({
    ref: "w/1",
    id: "1.1",
    status: "cancelled",
    duplicate: true,
  });
});

it("says that a message is unread behind a question, until the question is answered", async () => {
  const { at, ask } = await waitingRun();
  const to = { ...at, agent: "scout" };
  await ask("Which?");
  expect(await send({ ...to, text: "Also this." })).toMatchObject({ id: "1.2", behind: "1.1" });
  expect((await describeRun(at)).unreadMessages).toEqual([
    { id: "1.2", from: "lead", to: "scout", text: "Also this.", behind: "1.1" },
  ]);
  await reply({ ...to, text: "That." });
  expect((await describeRun(at)).unreadMessages).toEqual([]);
});

it("lists an event that no wait took, once the run is over for good", async () => {
  const { at, submit } = await waitingRun();
  await emit({ ...at, event: "ping", eventId: "e1" });
  expect((await describeRun(at)).skippedEvents).toEqual([]);
  await submit({ type: "end-attempt", ending: { outcome: "cancelled", reason: "enough" } });
  expect(await describeRun(at)).toMatchObject({
    requests: [],
    skippedEvents: [{ id: "e1", name: "ping", why: "the run ended without waiting for it" }],
  });
});
