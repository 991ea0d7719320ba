import { expect } from "vitest";
import { type ScratchProject, scratchProject } from "./scratch-project.ts";
import { workflowFile } from "./workflow-file.ts";

export const ASSUME = "By the <b>kilo</b>";

/** The items `figs` and `pears` each have a worktree, and an agent of that name which may assume. */
export const ASSUMING_FLOW = workflowFile(`async run(wf) {
  const lead = await wf.participants.connect({ key: "lead" });
  return wf.parallel(["figs", "pears"], async (fruit) => {
    const tree = await wf.worktree(fruit);
    const dev = await wf.agents.open({ key: fruit, runtime: "codex", cwd: tree.cwd });
    await wf.messages.allow({ from: dev, to: lead, purpose: "Scope.", assume: true });
    return (await dev.run({ prompt: "Price the " + fruit + "." })).outcome.value;
  }, { key: String });
}`);

const SCRIPTS = `import { writeFileSync } from "node:fs";
import { answer } from "@awf/testing";
export default { agents: { "*": answer(async (turn) => {
  const sent = await turn.send("lead", "Sell how?", { awaitReply: true, assume: ${JSON.stringify(ASSUME)} });
  if (sent.text === "By the box") return "box";
  writeFileSync(turn.cwd + "/kilo.txt", "kilo\\n");
  return "kilo";
}) } };`;

export const REHEARSE_ASSUMING = ["run", "flow.ts", "--rehearse", "scripts.ts", "--id", "r1"];

export async function commitAll(project: ScratchProject): Promise<void> {
  project.env.GIT_CONFIG_NOSYSTEM = "1";
  const made = await project.shell(`echo .awf > .gitignore && git init -q -b main && git add -A &&
    git -c user.name=Test -c user.email=test@example.com commit -q -m first`);
  expect(made).toMatchObject({ code: 0 });
}

/** Each agent assumes, adds one line and returns `kilo`. Told "By the box", it returns `box`. */
export async function assumingProject(): Promise<ScratchProject> {
  const project = await scratchProject({ "flow.ts": ASSUMING_FLOW, "scripts.ts": SCRIPTS });
  await commitAll(project);
  return project;
}
