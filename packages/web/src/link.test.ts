import { readdir, rm, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { prune } from "@awf/client/coordinator";
import { expect, test, vi } from "vitest";
import { ENDPOINTS } from "./api.ts";
import { servedRecord } from "./test-support/served-record.ts";

const ORIGIN = "https://awf.test";
const CLOSED = { http: 409, v: 1, code: "expired", error: expect.stringContaining("is closed") };
const INVALID_LINK = { http: 401, v: 1, code: "unauthorized", error: expect.any(String) };

/** Its links come as a user's do: in notifications. */
async function linkedRecord() {
  const served = await servedRecord();
  const told: { link?: string }[] = [];
  const targets = [{ send: (item: object) => told.push(item), on: ["question"] }];
  await served.deliver(targets, ORIGIN);
  return {
    ...served,
    /** The token in each notification since the last call. */
    async tokens() {
      await served.deliver(targets, ORIGIN);
      return told.splice(0).map(({ link }) => link?.replace(`${ORIGIN}/q#`, ""));
    },
    read: (token?: string) => served.call("/api/question", { token }),
    answer: (token?: string, body: object = { text: "Yes." }) =>
      served.call("/api/answer", { token, body }),
    open: async () => (await served.call("/api/inbox?open=1")).items,
  };
}

test("a link reads and answers its own question, and nothing else", async () => {
  const { run, tokens, read, answer, open, call, store, token: main } = await linkedRecord();
  const first = await run("flow/r1");
  await first.say("The password is in the vault.");
  await first.ask("Ship?", ["Yes.", "No."]);
  await (await run("flow/r2")).ask("Delete the folder?");
  const [token] = await tokens();
  const [question, other] = await open();
  const head = await store.head();

  expect(await read(token)).toEqual({ http: 200, v: 1, item: question });
  for (const [path, [method]] of ENDPOINTS) {
    const body = method === "POST" ? { run: "r1", agent: "scout", text: "Yes." } : undefined;
    expect(await call(path, { token, body }), path).toEqual(INVALID_LINK);
  }
  expect(await call("/api/question?run=r2", { token })).toMatchObject({ http: 400 });
  for (const field of ["run", "to", "agent", "as", "author"])
    expect(await answer(token, { text: "Yes.", [field]: "r2" })).toMatchObject({ http: 400 });
  expect(await call("/api/answer?text=Yes.", { token })).toMatchObject({ http: 405 });
  expect(await answer(token, { text: " " })).toMatchObject({ http: 400, code: "empty" });
  expect(await read(main)).toEqual(INVALID_LINK);
  expect(await store.head()).toBe(head);

  expect(await answer(token)).toEqual({ http: 200, v: 1, ref: "flow/r1", id: question.id });
  expect(await open()).toEqual([other]);
  expect((await call("/api/inbox?run=r1")).items).toContainEqual(
    expect.objectContaining({ kind: "answered", participant: "lead", answer: "Yes.", via: "web" }),
  );
});

test("a token that is cut short, changed or pieced together from two is refused", async () => {
  const { run, tokens, read, answer, open } = await linkedRecord();
  for (const ref of ["flow/r1", "flow/r2"]) await (await run(ref)).ask("Ship?");
  const [one = "", two = ""] = await tokens();
  const [claim, hmac] = [two.split(".")[0], one.split(".")[1]];
  const changed = [0, one.indexOf(".") - 1, one.length - 1].map(
    (at) => one.slice(0, at) + (one[at] === "A" ? "B" : "A") + one.slice(at + 1),
  );
  for (const token of [
    "",
    claim,
    `${claim}.`,
    `${claim}.${hmac}`,
    one.slice(0, -1),
    `${one}.`,
    ...changed,
  ])
    expect([await read(token), await answer(token)]).toEqual([INVALID_LINK, INVALID_LINK]);
  expect(await open()).toHaveLength(2);
});

test("it stops working when its question closes, and tells nothing of the next one", async () => {
  const { run, tokens, read, answer, open } = await linkedRecord();
  const [answered, raced, cancelled, timed] = await Promise.all(
    ["a", "b", "c", "d"].map((id) => run(`flow/${id}`)),
  );
  for (const each of [answered, raced, cancelled]) await each.ask("Ship?");
  await timed.say("Ship?", { options: [], timeoutAt: Date.now() + 3_600_000 });
  const links = await tokens();
  for (const token of links) expect(await read(token)).toMatchObject({ http: 200 });

  await answered.answer();
  await answered.own({ type: "request", participant: "lead" });
  const race = await Promise.all([answer(links[1]), answer(links[1], { text: "No." })]);
  expect(race.filter(({ http }) => http !== 200)).toEqual([CLOSED]);
  await cancelled.end({ outcome: "cancelled", reason: "it was cancelled" });
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 3_600_000 });
  try {
    for (const token of links)
      expect([await read(token), await answer(token)]).toEqual([CLOSED, CLOSED]);
  } finally {
    vi.useRealTimers();
  }
  expect(await open()).toContainEqual(expect.objectContaining({ ref: "flow/a", kind: "request" }));
});

test("it does not pass to a later run with the same id, or to another record", async () => {
  const { run, tokens, read, answer, open, dir, home } = await linkedRecord();
  const first = await run("flow/r1");
  await first.ask("Ship?");
  const [old] = await tokens();
  const { item } = await read(old);
  await first.end({ outcome: "cancelled", reason: "it was cancelled" });
  for await (const { outcome } of prune({ cwd: dir, before: Date.now() }))
    expect(outcome).toBe("removed");

  await (await run("flow/r1")).ask("Delete the folder?");
  const [fresh] = await tokens();
  expect([await read(old), await answer(old)]).toEqual([CLOSED, CLOSED]);
  expect(await read(fresh)).toMatchObject({ item: { ref: item.ref, id: item.id } });
  expect(await open()).toHaveLength(1);

  const elsewhere = await linkedRecord();
  vi.stubEnv("AWF_HOME", home);
  await (await elsewhere.run("flow/r1")).ask("Ship?");
  expect(await elsewhere.answer(fresh)).toEqual(INVALID_LINK);
});

test("a request for permission has no link", async () => {
  const { run, tokens } = await linkedRecord();
  const asks = { options: ["allow", "deny"], permission: "Bash: rm -r build" };
  await (await run("flow/r1")).say("May I?", asks);
  expect(await tokens()).toEqual([undefined]);
});

test("a request's link lasts through a reminder, and answers as the participant who was asked", async () => {
  const { run, tokens, read, answer, open, call } = await linkedRecord();
  const { own } = await run("flow/r1");
  for (const participant of ["owner", "director"]) {
    await own({ type: "connect", participant, labels: { channel: "#private" } });
    await own({ type: "post", step: participant, participant, text: "Approve?" });
    await own({ type: "request", participant });
  }
  const [, token] = await tokens();
  const { at } = (await read(token)).item;
  await own({ type: "post", step: "again", participant: "director", text: "Still waiting." });
  const { item } = await read(token);
  expect(item).toMatchObject({ kind: "request", participant: "director", text: "Still waiting." });
  expect(item).not.toHaveProperty("labels");
  expect(item.at).toBe(at);

  expect(await answer(token)).toMatchObject({ http: 200 });
  expect((await call("/api/logs?run=r1")).entries).toContainEqual(
    expect.objectContaining({
      event: expect.objectContaining({ name: "director:reply", data: { text: "Yes." } }),
    }),
  );
  expect(await open()).toMatchObject([{ participant: "owner" }]);
  expect(await answer(token)).toEqual(CLOSED);
});

test("a late reply is told so, with no word of the server's folders", async () => {
  const { run, tokens, answer, dir } = await linkedRecord();
  const { own } = await run("flow/r1");
  await own({ type: "connect", participant: "lead", labels: {} });
  await own({ type: "request", participant: "lead", until: Date.now() - 1 });
  const { warning } = await answer((await tokens())[0]);
  expect(warning).toContain("ran out");
  expect(warning).not.toContain(dir);
});

test("the key is private, deleting it ends every link, and a damaged one costs only the link", async () => {
  const { run, tokens, read, home, warnings } = await linkedRecord();
  const key = join(home, "link.key");
  await (await run("flow/r1")).ask("Ship?");
  const [old] = await tokens();
  expect((await stat(key)).mode & 0o777).toBe(0o600);
  expect((await readdir(home)).filter((name) => name.includes("key"))).toEqual(["link.key"]);

  await writeFile(key, "");
  await (await run("flow/r2")).ask("Ship?");
  expect(await tokens()).toEqual([undefined]);
  expect(warnings).toEqual([expect.stringContaining("link.key is not a key. Delete it")]);
  expect(await read(old)).toMatchObject({ http: 503, error: expect.not.stringContaining(home) });

  await rm(key);
  expect(await read(old)).toEqual(INVALID_LINK);
  await (await run("flow/r3")).ask("Ship?");
  expect(await read((await tokens())[0])).toMatchObject({ http: 200 });
  expect(await read(old)).toEqual(INVALID_LINK);
});

test("an assumption is told once, with its question, and its link gives only figures", async () => {
  const { run, deliver, call } = await servedRecord();
  const told: { summary: string; link: string }[] = [];
  const targets = [{ send: (item) => told.push(item), on: ["question", "message", "post"] }];
  await deliver(targets, ORIGIN);
  const { say, goOn } = await run("flow/r1");
  await say("Keep the API?", { options: [], assume: "Keep it" });
  await deliver(targets, ORIGIN);
  const token = told[0].link.replace(`${ORIGIN}/q#`, "");
  const { item, resting } = await call("/api/question", { token });
  expect([item.assume, resting]).toEqual(["Keep it", undefined]);

  await goOn(item.id);
  await deliver(targets, ORIGIN);
  expect(told).toMatchObject([{ summary: expect.stringContaining("it will assume: Keep it") }]);
  expect(Object.keys((await call("/api/question", { token })).resting)).toEqual(["at", "usage"]);

  const body = { run: "r1", agent: "scout", confirm: true };
  expect(await call("/api/reply", { body })).toMatchObject({ assumption: "confirmed" });
  expect((await call("/api/assumptions?run=r1")).assumptions).toMatchObject([
    { id: item.id, status: "confirmed" },
  ]);
});
