import { expect, test } from "vitest";
import { APPROVAL_REQUEST, escalatedApproval } from "../test-support/escalated-approval.ts";
import { SLOWLY, workflowFile } from "../test-support/index.ts";
import { rehearsedView } from "../test-support/rehearsed-view.ts";
import {
  ASK,
  asking,
  printedCommand,
  START,
  watchedProject,
} from "../test-support/waiting-runs.ts";

test("after the escalation of examples/approval, the director's answer is the director's", async () => {
  const project = await watchedProject({});
  const run = await escalatedApproval(project);
  const { stdout } = await project.awf(["inbox", "--open"]);
  expect(stdout).toContain("waits for a reply from owner (1.r1):");
  expect(stdout).toContain(`No answer for a week: ${APPROVAL_REQUEST}`);
  expect((await project.awf(["runs", run])).stdout).toContain(`Open requests:\n${stdout}`);

  const command = printedCommand(stdout.slice(stdout.indexOf("from director")), "answer");
  const answered = await project.shell(command.replace("'…'", "'Yes.' --author chief"));
  expect(answered.stdout).toContain("answered the request 1.r2 as director");
  expect(await project.reaches("completed", run)).toMatchObject({
    value: { by: "director", approved: true, words: "Yes." },
    requests: [],
  });
  expect(await project.json(["reply", run, "director", "No."])).toMatchObject({
    ...{ exit: 1, code: "expired" },
    error: expect.stringContaining("already answered by chief"),
  });
  const history = (await project.awf(["inbox"])).stdout;
  expect(history).toContain("request 1.r1 closed unanswered");
  expect(history).not.toContain("answer:");
});

test("a reply that the code's schema refuses is shown as skipped, and the request opens anew", async () => {
  const project = await watchedProject({
    "flow.ts":
      workflowFile(`events: { "boss:reply": z.object({ text: z.string().refine((text) => text === "Yes.", "must be a yes") }) },
      async run(wf) {
        await wf.race("decision", { boss: await wf.participants.connect({ key: "boss" }) });
      }`),
  });
  const { stderr } = await project.awf(START);
  expect(stderr.slice(stderr.indexOf("parked"))).toContain(
    "answer: awf reply flow/r1 boss --to 1.r1",
  );
  await project.awf(["reply", "r1", "boss", "Maybe."]);
  await expect
    .poll(() => project.json(["runs", "r1"]), SLOWLY)
    .toMatchObject({ outcome: "parked", requests: [{ id: "2.r1" }] });
  expect((await project.awf(["runs", "r1"])).stdout).toMatch(
    /Skipped events:\n! boss:reply \(reply-1.r1\): .*must be a yes/,
  );
});

test("the terminal view puts a request at its prompt, and answers as the participant", async () => {
  const view = await rehearsedView(
    `const boss = await wf.participants.connect({ key: "boss" });
    await boss.post("Ship?");
    const working = work("a");
    const won = await wf.race("decision", { boss });
    await working;
    return won.boss.text;`,
    `await until("done"); return "done";`,
    { fields: `events: { "boss:reply": z.object({ text: z.string() }) },` },
  );
  await view.shows("reply as boss ›");
  view.enter("Yes.");
  await view.shows("boss answers the workflow (1.r1):");
  await view.project.write({ done: "" });
  expect(await view.result()).toBe("Yes.");
});

test("a message is sent once for its id, and says that it is unread behind a question", async () => {
  const files = asking();
  files["flow.ts"] = String(files["flow.ts"]).replace("{ from, to,", "{ between: [from, to],");
  const project = await watchedProject(files);
  await project.awf([...ASK, "--park"]);
  const send = ["send", "r1", "a", "News.", "--message-id", "m1", "--author", "chief"];
  const unread = "! a reads message 1.2 only when its question 1.1 is answered or closes";
  expect((await project.awf(send)).stderr).toContain(unread);
  expect(await project.json(send)).toMatchObject({ exit: 0, id: "1.2", duplicate: true });
  for (const command of ["inbox", "runs", "logs"])
    expect((await project.awf([command, "r1"])).stdout, command).toContain(unread);
  expect(await project.entries("message")).toMatchObject([{}, { author: "chief" }]);
});
