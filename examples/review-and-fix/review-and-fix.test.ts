import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { answer, testWorkflow } from "@awf/testing";
import { expect, test } from "vitest";
import workflow, { Verdict } from "./review-and-fix.ts";

const args = { task: "Turn the feature on.", check: "grep -q on flag.txt" };
const files = { "flag.txt": "off" };
const agents = {
  author: answer("Done, I think."),
  reviewer: answer(Verdict, async (turn) => {
    while (!(await turn.tool("check")).value.passed) {
      const sent = await turn.send("author", "The check fails.", { awaitReply: true });
      if (sent.kind !== "replied") return { approved: false, reason: "Out of rounds." };
    }
    return { approved: true, reason: "The check passes." };
  }),
};

test("the reviewer asks for a fix, and checks again", async () => {
  const author = async (message, { cwd }) => {
    await writeFile(join(cwd, "flag.txt"), "on");
    await message.reply("Fixed.");
  };
  const run = await testWorkflow(workflow, { args, files, agents, messages: { author } });

  expect(run.value.approved).toBe(true);
  expect(run.messagesOf("author")).toHaveLength(1);
});

test("an author who never fixes it gets three rounds", async () => {
  const author = (message) => message.reply("It works for me.");
  const run = await testWorkflow(workflow, { args, files, agents, messages: { author } });

  expect(run.value).toEqual({ approved: false, reason: "Out of rounds." });
  expect(run.messagesOf("author")).toHaveLength(3);
});
