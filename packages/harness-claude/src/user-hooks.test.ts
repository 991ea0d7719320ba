import { say, shell } from "@awf/scripted-model";
import { expect, test } from "vitest";
import { PLACEMENTS, runTurn, scratchClaude } from "./test-support/scratch-claude.ts";

const hook = (command: string) => [{ hooks: [{ type: "command", command }] }];
const prints = (output: object) => `echo '${JSON.stringify(output)}'`;

const hooks = {
  SessionStart: hook("echo broken >&2; exit 2"),
  UserPromptSubmit: hook("case $(cat) in *by-exit*) exit 2;; esac"),
  PreToolUse: hook(`case $(cat) in
    *denied*) echo not-that-tool >&2; exit 2;;
    *halted*) ${prints({ continue: false, stopReason: "over budget" })};;
  esac`),
};

test.each(PLACEMENTS)("the user's hooks deny a call, or block the turn, %s", async (placement) => {
  const { openAt, configure, model } = await scratchClaude(({ prompt, step }) =>
    step === 0 ? shell(`echo ${prompt}`) : say("ok"),
  );
  configure({ hooks });
  const session = await openAt(placement);

  expect((await runTurn(session, "denied")).ending).toEqual({ kind: "completed" });
  expect(model.requests.at(-1)).toMatchObject({
    prompt: "denied",
    toolResults: [expect.stringContaining("not-that-tool")],
  });
  expect((await runTurn(session, "halted")).ending).toEqual({
    kind: "blocked",
    reason: expect.stringContaining("A hook in your claude settings stopped the turn"),
  });
});

test("a steering word that a hook refuses leaves the turn to complete", async () => {
  let turns = 0;
  const { open, configure, queued } = await scratchClaude(async ({ prompt, step }) => {
    if (step > 0) return say("ok");
    await session.steer?.("Refused by-exit");
    await queued(2 * ++turns);
    return prompt === "with a tool" ? shell("true") : say("ok");
  });
  configure({ hooks });
  const session = await open();
  for (const prompt of ["with a tool", "without"]) {
    expect((await runTurn(session, prompt)).ending).toEqual({ kind: "completed" });
  }
});
