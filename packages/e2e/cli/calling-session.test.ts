import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { workflowFile } from "../test-support/index.ts";
import { startInTmux } from "../test-support/tmux.ts";
import { watchedProject } from "../test-support/waiting-runs.ts";

const FLOW = workflowFile(`async run(wf) {
  const me = await wf.agents.caller({ key: "me" });
  if (!me) return "nobody";
  const said = [];
  for (const prompt of ["touch ran #", "Second.\\n" + "x".repeat(9000)]) {
    const { outcome } = await me.run({ prompt });
    said.push(outcome.answered ? outcome.value : wf.stop(outcome.reason));
  }
  return said;
},`);

/** Plays a coding agent: starts the run, then answers each pasted prompt with its length. */
const AGENT = String.raw`
  import { execSync } from "node:child_process";
  import { readFileSync } from "node:fs";
  process.stdin.setRawMode(true);
  console.log("\x1b[?2004h" + execSync("awf run flow.ts --id r1 --here"));
  let typed = "";
  for await (const chunk of process.stdin) {
    typed += chunk;
    if (!typed.endsWith("\x1b[201~\r")) continue;
    const file = /in the file (".*")/.exec(typed)?.[1];
    const prompt = file ? readFileSync(JSON.parse(file), "utf8") : typed;
    typed = "";
    execSync(/\S+wfa result/.exec(prompt)[0] + (file ? " filed" : " pasted"));
  }`;

test("the session that typed --here gets the prompts, and its results finish the run", async () => {
  const project = await watchedProject({ "flow.ts": FLOW, "agent.mjs": AGENT });
  const pane = startInTmux(["node", "agent.mjs"], project);
  await expect.poll(pane.screen).toContain("flow/r1 runs in the background");
  expect(await project.reaches("completed")).toMatchObject({ value: ["pasted", "filed"] });
});

const HERE = "awf run flow.ts --id r1 --here; echo back-$?";

test.for([HERE, `bash -c '${HERE}; exec bash --norc'`])(
  "no prompt is pasted into the shell that is left after %s",
  async (line) => {
    const late = FLOW.replace(
      "const said",
      'await wf.race("go", { go: wf.signal("go") }); const said',
    );
    const project = await watchedProject({
      "flow.ts": late.replace("async run", "events: { go: z.object({}) }, async run"),
    });
    const pane = startInTmux(["bash", "--norc", "-i"], project);
    pane.enter(line);
    await expect.poll(pane.screen).toContain("back-0");
    await project.awf(["emit", "r1", "go", "{}"]);
    expect((await project.reaches("stopped")).reason).toContain("has left its pane");
    expect(existsSync(join(project.dir, "ran"))).toBe(false);
  },
);

test("without --here there is no caller, and --here says what stops it", async () => {
  const project = await watchedProject({ "flow.ts": FLOW });
  expect(await project.json(["run", "flow.ts", "--id", "r1"])).toMatchObject({ value: "nobody" });
  expect(await project.json(["run", "flow.ts", "--here"])).toMatchObject({
    exit: 2,
    error: expect.stringContaining("this is not in tmux"),
  });
  const pane = startInTmux(["awf", "run", "flow.ts", "--id", "r1", "--here"], project);
  await expect.poll(pane.screen).toMatch(/awf: taken: .*\n(.*\n)*exited 2/);
});

test("the result of a turn that timed out does not answer the next", async () => {
  const flow = workflowFile(`async run(wf) {
    const me = await wf.agents.caller({ key: "me" });
    await me.run({ prompt: "One.", timeout: "3s" });
    return (await me.run({ prompt: "Two." })).outcome.value;
  },`);
  // It answers both prompts, in order, once it has the second.
  const slow = AGENT.replace(
    /execSync\(\/.*/,
    `(globalThis.owed ??= []).push(/\\S+wfa result/.exec(prompt)[0] + " " + /One|Two/.exec(prompt));
    if (prompt.includes("Two.")) execSync(owed.join("; "));`,
  );
  const project = await watchedProject({ "flow.ts": flow, "agent.mjs": slow });
  startInTmux(["node", "agent.mjs"], project);
  expect(await project.reaches("completed")).toMatchObject({ value: "Two" });
});
