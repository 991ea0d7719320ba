import { scratchProject } from "@awf/e2e";
import { expect, test } from "vitest";
import { LEAD, shownText, startBot, startSlack } from "./test-support/index.ts";

test("a night of awf do has its question answered, and ends with each task's outcome", async () => {
  const project = await scratchProject({
    "scripts.ts": `import { writeFileSync } from "node:fs";
      import { answer, noAnswer } from "@awf/testing";
      import { z } from "@awf/workflow";
      export default { agents: {
        "greet-us.dev": answer(async (turn) => {
          const { text } = await turn.send("lead", "Which word?", { awaitReply: true });
          writeFileSync(turn.cwd + "/word", text + "\\n");
          return "Done.";
        }),
        "break-it.dev": noAnswer.blocked("no key"),
        "*.reviewer": answer(z.object({ approved: z.boolean(), notes: z.string() }), { approved: true, notes: "" }),
      } };`,
  });
  await project.shell(`git init -q -b main && git add -A &&
    git -c user.name=Test -c user.email=test@example.com commit -q -m first`);
  const slack = await startSlack();
  await startBot(project, slack);
  const flags = ["--id", "r1", "--check", "true", "--rehearse", "scripts.ts"];
  await project.start(["do", "Greet us", "Break it", ...flags]).printed("Which word?");

  slack.say(LEAD, await slack.posted("Which word?"), "Hello");
  const outcome = await slack.posted("Failed\n");
  const text = shownText(outcome);
  expect(text).toMatch(/break-it \(rehearsal\): blocked: no key\n +awf retry \S+ --item break-it/);
  expect(text).toMatch(/greet-us \(rehearsal\): on \S+, \+1 −0, passed true/);
  expect((await project.shell(`${/awf diff .*/.exec(text)}`)).stdout).toContain("+Hello");

  slack.say(LEAD, outcome, "Thanks");
  await slack.posted("nothing in the run reads this thread");
});
