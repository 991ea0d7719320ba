import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createProcessOwner, NO_USAGE, type SessionOptions } from "@awf/harness";
import { expect, onTestFinished, test } from "vitest";
import { cursor } from "./index.ts";
import { scratchHome } from "./test-support/scratch-home.ts";

const ID = randomUUID();
const RESULT = { type: "result", subtype: "success", is_error: false, session_id: ID };
const prints = (...events: object[]) =>
  `cat <<'END'\n${events.map((event) => JSON.stringify(event)).join("\n")}\nEND`;

/** A CLI that is this shell script. */
function cursorThat(body: string) {
  const { home, install } = scratchHome();
  install("cursor-agent", `echo "$@" > flags\n${body}`);
  const owner = createProcessOwner({ token: randomUUID() });
  onTestFinished(owner.endAll);
  const place = { cwd: home, env: { HOME: home, PATH: `${home}:/usr/bin:/bin` } };
  const { signal } = new AbortController();
  const open = (changes: Partial<SessionOptions> = {}) =>
    cursor.open({
      ...place,
      channel: home,
      scratch: home,
      permissions: { level: "workspace", write: [], network: false },
      skills: [],
      spawn: owner.spawner(place),
      signal,
      ...changes,
    });
  async function turn(changes: Partial<SessionOptions> = {}) {
    const session = await open({ resume: { id: ID, cwd: home }, ...changes });
    const events = [];
    for await (const event of session.turn("Go", signal)) events.push(event);
    return events;
  }
  return { open, turn, flags: () => readFileSync(join(home, "flags"), "utf8") };
}

test("reports thinking, each kind of tool call, and a result that has no usage", async () => {
  const started = (tool_call: object) => ({ type: "tool_call", subtype: "started", tool_call });
  const output = prints(
    { type: "thinking", subtype: "delta", text: "Let me " },
    { type: "thinking", subtype: "delta", text: "look." },
    { type: "thinking", subtype: "completed" },
    started({ writeToolCall: { args: { path: "a.txt", fileText: "A" } } }),
    started({ function: { name: "lookup", arguments: '{"q":1}' } }),
    RESULT,
  );
  expect(await cursorThat(output).turn()).toEqual([
    { kind: "reasoning", text: "Let me look." },
    { kind: "tool", name: "write", text: "a.txt" },
    { kind: "tool", name: "lookup", text: '{"q":1}' },
    { kind: "ending", ending: { kind: "completed" }, usage: NO_USAGE },
  ]);
});

test.each([
  [
    "an error result",
    prints({ ...RESULT, is_error: true, result: "Rate limit" }),
    true,
    { limited: true },
  ],
  ["a broken stream", "echo 'RetriableError: [canceled] stream closed' >&2; exit 1", true, {}],
  ["an error that is not to be retried", "echo NonRetriableError: No >&2; exit 1", false, {}],
  [
    "a reply that ends with an error",
    prints({ ...RESULT, result: "Let me\n\nError: RetriableError: [internal] closed\n" }),
    true,
    { reason: "cursor failed: Error: RetriableError: [internal] closed" },
  ],
  [
    "the monthly limit",
    "echo 'Your limits will reset when your monthly cycle ends on 3/2/2999.' >&2; exit 1",
    true,
    { limited: true, retryAt: Date.UTC(2999, 2, 2) },
  ],
  ["a crash", "kill -9 $$", true, { reason: expect.stringContaining("SIGKILL") }],
  ["an unknown model", "echo Cannot use this model >&2; exit 1", false, {}],
  ["no login", "echo Authentication required >&2; exit 1", false, { login: "cursor-agent login" }],
  ["a missing chat", `echo Chat ${ID} not found >&2; exit 1`, false, { sessionLost: true }],
  ["another chat", prints({ ...RESULT, session_id: "other" }), false, { sessionLost: true }],
])("%s fails the turn", async (_, body, retryable, more) => {
  expect(await cursorThat(body).turn()).toMatchObject([
    { ending: { kind: "failed", retryable, ...more } },
  ]);
});

test("turns the sandbox off only for full permissions", async () => {
  const { turn, flags } = cursorThat(prints(RESULT));
  await turn();
  expect(flags()).not.toContain("--sandbox");
  await turn({ permissions: { level: "full" } });
  expect(flags()).toContain("--sandbox=disabled");
});

test("opens although create-chat never exits, and says why when it fails", async () => {
  expect((await cursorThat(`echo Hello; echo ${ID}; sleep 600`).open()).ref.id).toBe(ID);
  await expect(cursorThat("echo Not logged in >&2; exit 1").open()).rejects.toMatchObject({
    failure: { login: "cursor-agent login" },
  });
});

test("an opening can be abandoned", async () => {
  const { open, flags } = cursorThat("sleep 600");
  const stop = new AbortController();
  const opening = open({ signal: stop.signal });
  await expect.poll(flags).toContain("create-chat");
  stop.abort();
  await expect(opening).rejects.toThrow("abandoned");
});
