import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { NO_USAGE } from "@awf/core";
import { expect, it, onTestFinished } from "vitest";
import { defaultRunRoot } from "../coordinator.ts";
import { createClient } from "../index.ts";
import { scratchFolder, startRun } from "../test-support/project.ts";
import { logActivity } from "./activity-log.ts";

const agent = "scout";

async function started() {
  const cwd = scratchFolder();
  const client = createClient({ cwd });
  onTestFinished(() => client.close());
  const folder = join(defaultRunRoot(cwd), "w/1");
  const turn = (turn: number) => client.describeTurn({ run: "1", agent, turn });
  return { client, folder, turn, run: await startRun(cwd, "w/1") };
}

it("gives each turn its own messages, tool calls and words, past half a line in the log", async () => {
  const { client, folder, turn, run } = await started();
  const call = { name: "look", input: { at: "a" }, ok: false, error: "no such file" } as const;
  logActivity(folder, agent, { kind: "tool", text: "ls", turn: 1 });
  appendFileSync(join(folder, "activity/scout.jsonl"), '{"at":1,"ki\n');
  await run.submit({ type: "tool-called", agent, call });
  await run.ask("which?");
  await run.submit({ type: "end-turn", agent, ending: "completed", heard: true, usage: NO_USAGE });
  await client.reply({ run: "1", agent, text: "The first." });
  await run.submit({ type: "start-turn", agent, kind: "resumed" });
  logActivity(folder, agent, { kind: "text", text: "On it.", turn: 2 });
  logActivity(folder, agent, { kind: "text", text: "As awf 0.0.0 wrote it." });

  expect(await turn(1)).toMatchObject({
    prompt: "Go.",
    ending: "completed",
    messages: [],
    toolCalls: [call],
    words: [{ kind: "tool", text: "ls" }],
  });
  const second = await turn(2);
  expect(second).toMatchObject({
    prompt: "Go.",
    messages: [{ from: "lead", text: "The first." }],
    toolCalls: [],
    words: [{ text: "On it." }, { text: "As awf 0.0.0 wrote it." }],
  });
  expect(second.ending).toBeUndefined();
});

it("shows a turn whose process was killed as interrupted, with its usage unknown", async () => {
  const { turn, run } = await started();
  await run.record.submit({ type: "mark-interrupted", of: 1 });
  expect(await turn(1)).toMatchObject({
    ending: "interrupted",
    usage: { unreportedTurns: 1 },
    words: [],
  });
});

it("refuses an agent, a turn or a diff that the run does not have, and says what it has", async () => {
  const { client, turn } = await started();
  for (const number of [0, 2, 1.5]) await expect(turn(number)).rejects.toThrow("from 1 to 1");
  await expect(client.describeTurn({ run: "1", agent: "../x", turn: 1 })).rejects.toMatchObject({
    code: "unknown-agent",
    message: expect.stringContaining("Its agents: scout."),
  });
  await expect(client.diff({ run: "1" })).rejects.toThrow("no worktree");
});
