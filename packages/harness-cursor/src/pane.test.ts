import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createPaneOwner, createProcessOwner, type Pane, type Session } from "@awf/harness";
import { httpError, type Script, say, startScriptedModel } from "@awf/scripted-model";
import { assert, expect, onTestFinished, test } from "vitest";
import { cursor } from "./index.ts";
import { installStandIn } from "./test-support/install-stand-in.ts";
import { scratchHome } from "./test-support/scratch-home.ts";

const HOOKS = ".cursor/hooks.json";
const { signal } = new AbortController();

/** The stand-in, for a user who has no hooks yet. */
async function standIn(script: Script) {
  const { home, install } = scratchHome();
  const model = await startScriptedModel(script);
  const place = { cwd: join(home, "project"), env: await installStandIn(home, model) };
  mkdirSync(place.cwd);
  rmSync(join(home, HOOKS));
  const processes = createProcessOwner({ token: home });
  const socket = join(home, "tmux");
  const panes = createPaneOwner({ token: home, socket, env: { PATH: process.env.PATH } });
  onTestFinished(() => panes.endAll().then(processes.endAll).then(model.close));
  const started: Pane[] = [];

  function open() {
    assert(cursor.openInPane);
    return cursor.openInPane({
      ...place,
      channel: home,
      scratch: home,
      permissions: { level: "full" },
      skills: [],
      signal,
      spawn: processes.spawner(place),
      async startPane(...command) {
        const pane = await panes.starter({ ...place, name: "agent" })(...command);
        started.push(pane);
        return pane;
      },
      onSignOfLife() {},
      onPrompt() {},
    });
  }
  function write(name: string, text: string) {
    mkdirSync(dirname(join(home, name)), { recursive: true });
    writeFileSync(join(home, name), text);
  }
  return { ...place, open, write, install, started, requests: model.requests };
}

async function turn(session: Session, prompt: string) {
  for await (const event of session.turn(prompt, signal)) if (event.kind === "ending") return event;
  throw new Error("The stream had no ending.");
}

test("says at once which hooks to add, and runs once they are there", async () => {
  const { open, write, started } = await standIn(() => say("ok"));
  const refusal = () => open().then(String, ({ message }: Error) => message);
  const advised = /Create \S+hooks\.json with: (.*)$/.exec(await refusal())?.[1];
  expect(Object.keys(JSON.parse(String(advised)).hooks)).toEqual(["beforeSubmitPrompt", "stop"]);

  write(HOOKS, '{ "hooks": ');
  expect(await refusal()).toContain("cannot be read as JSON");
  write(
    HOOKS,
    [
      '\uFEFF{ "version": 1, /* mine */ "hooks": {',
      '  "beforeSubmitPrompt": [{ "command": "echo {} # file:///a/*,]" },], // a comment',
      '  // "stop": [{ "command": "echo {}" }],',
      '  "stop": [],',
      "} }",
    ].join("\r\n"),
  );
  expect(await refusal()).toMatch(/add these under "hooks": "stop": \[{"command":"echo {}"}]$/);
  expect(started).toEqual([]);

  write(`project/${HOOKS}`, '{ "hooks": { "stop": [{ "command": "echo {}" }] } }');
  expect((await turn(await open(), "Go")).ending).toEqual({ kind: "completed" });
});

test("in a sandbox's home it tells limits and broken streams, and says that it compacted", async () => {
  const limit = [
    "You've hit your usage limit",
    "chatMessage: Your usage limits will reset when your monthly cycle ends on",
    "3/2/2999.",
    ...Array.from({ length: 6 }, (_, line) => `detail${line}: false`),
  ].join("\n");
  const replies = [httpError(402, { message: limit }), say("Error: RetriableError: [canceled]")];
  const place = await standIn(() => replies.shift() ?? say("It throws a RetriableError: fixed."));
  const needs = await cursor.confinement?.needs({ ...place, channel: place.cwd });
  for (const [name, text] of Object.entries(needs?.files ?? {})) place.write(name, text ?? "");
  const session = await place.open();

  expect((await turn(session, "Go")).ending).toMatchObject({
    limited: true,
    retryAt: Date.UTC(2999, 2, 2),
  });
  expect((await turn(session, "Go")).ending).toMatchObject({ kind: "failed", retryable: true });

  await place.started[0]?.paste("/compress");
  await place.started[0]?.press("Enter");
  expect(await turn(session, "& then go")).toMatchObject({
    ending: { kind: "completed" },
    compacted: true,
  });
  expect(place.requests.at(-1)?.prompt).toContain("& then go");
});

test("a prompt that the user's hook refuses is blocked, with the hook's reason", async () => {
  const { open, write, install, requests } = await standIn(() => say("ok"));
  const refusal = JSON.stringify({ continue: false, user_message: "No passwords in prompts" });
  const command = install("guard", `grep -q password && echo '${refusal}'; exit 0`);
  const hooks = { beforeSubmitPrompt: [{ command }], stop: [{ command: "echo {}" }] };
  write(HOOKS, JSON.stringify({ version: 1, hooks }));
  const session = await open();

  expect((await turn(session, "The password is x")).ending).toEqual({
    kind: "blocked",
    reason: expect.stringMatching(/beforeSubmitPrompt.*No passwords in prompts/s),
  });
  expect(requests).toEqual([]);
  expect((await turn(session, "Go")).ending).toEqual({ kind: "completed" });
});
