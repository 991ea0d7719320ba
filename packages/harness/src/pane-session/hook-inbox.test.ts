import { exec, execFileSync } from "node:child_process";
import { appendFileSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test, vi } from "vitest";
import { followLines, type HookInbox, openHookInbox } from "../index.ts";
import { scratchFolder } from "../test-support/scratch.ts";

function inboxIn(root = scratchFolder()) {
  const folder = join(root, "claude's $folder");
  mkdirSync(folder);
  return openHookInbox(folder);
}

async function hook(command: string, input: unknown) {
  const running = promisify(exec)(command);
  running.child.stdin?.end(JSON.stringify(input));
  return (await running).stdout;
}

const nextCall = (inbox: HookInbox) => vi.waitUntil(() => inbox.take()[0], { timeout: 60_000 });

test("calls come whole and in order, and a hook that asks prints its reply", async () => {
  const inbox = inboxIn();
  const inputs = [{ text: "é".repeat(200_000) }, { n: 2 }];
  for (const input of inputs) await hook(inbox.tell, input);
  expect(inbox.take().map(({ input }) => input)).toEqual(inputs);

  const printed = hook(inbox.ask, { may: "I" });
  expect(await (await nextCall(inbox)).reply({ you: "may" })).toBe(true);
  expect(await printed).toBe('{"you":"may"}');
});

test("once the inbox is closed, hooks succeed and print nothing", async () => {
  const inbox = inboxIn();
  const waiting = hook(inbox.ask, {});
  const call = await nextCall(inbox);
  inbox.close();
  const printed = await Promise.all([waiting, hook(inbox.ask, {}), hook(inbox.tell, {})]);
  expect(printed).toEqual(["", "", ""]);
  expect(await call.reply({ too: "late" })).toBe(false);
});

test("a link, a FIFO, a folder or an oversized file says nothing, and no link is written through", async () => {
  const root = scratchFolder();
  const inbox = inboxIn(root);
  const other = join(root, "other.json");
  writeFileSync(other, '{"other":true}\n');
  symlinkSync(other, `${inbox.path}.1.tell`);
  execFileSync("mkfifo", [`${inbox.path}.2.tell`]);
  mkdirSync(`${inbox.path}.3.tell`);
  writeFileSync(`${inbox.path}.4.tell`, `{"big":true}${" ".repeat(16 * 1024 * 1024)}`);
  for (const n of [1, 2, 3]) expect(followLines(`${inbox.path}.${n}.tell`, "start")()).toEqual([]);
  expect(inbox.take().map(({ input }) => input)).toEqual([{}, {}, {}, {}]);
  expect(inbox.take()).toEqual([]);

  writeFileSync(`${inbox.path}.5.ask`, "{}");
  symlinkSync(other, `${inbox.path}.5.reply`);
  const replied = inbox.take()[0]?.reply({ written: true });
  inbox.close();
  expect(await replied).toBe(false);
  expect(readFileSync(other, "utf8")).toBe('{"other":true}\n');
});

test("a followed file gives each new line once, when it is whole", () => {
  const file = join(scratchFolder(), "session.jsonl");
  const fromStart = followLines(file, "start");
  expect(fromStart()).toEqual([]);
  writeFileSync(file, "old\n");
  const fromEnd = followLines(file, "end");
  appendFileSync(file, "one\ntw");
  expect([fromStart(), fromEnd()]).toEqual([["old", "one"], ["one"]]);
  appendFileSync(file, "o\n");
  expect([fromEnd(), fromEnd()]).toEqual([["two"], []]);
});
