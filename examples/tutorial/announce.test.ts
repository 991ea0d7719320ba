import { testWorkflow } from "@awf/testing";
import { expect, test } from "vitest";
import scripts from "./announce.rehearsal.ts";
import announce from "./announce.ts";

test("the headline has the owner's day", async () => {
  const run = await testWorkflow(announce, {
    ...scripts,
    exec: { "echo *": {} },
    participants: { owner: (it) => it.asks && it.reply("on Monday", { after: "2d" }) },
  });

  expect(run.value.headline).toBe("Version 2.0 ships on Monday!");
});
