import { chmodSync, existsSync, renameSync } from "node:fs";
import { join } from "node:path";
import { describeRun, report, send } from "@awf/client";
import { expect, test } from "vitest";
import { workflowFile } from "../test-support/index.ts";
import { unattendedProject } from "../test-support/unattended-project.ts";

// Each command is taken from where awf offers it, and pasted into bash in a folder that is not the
// project's. A pane's `awf attach` is pasted in panes.test.ts, which has the real harness it needs.

const FOLDER = "it's $a `project`";
const ID = "0@night.1-a_b";
const REF = `flow/${ID}`;
const KEYS = ["--help", 'it\'s "$HOME" `x` *', "two\nlines \x1b[2J\u202e"];

const SCRIPTS = `import { existsSync } from "node:fs";
import { answer, noAnswer } from "@awf/testing";
export default { messages: { "*": () => {} }, agents: {
  asks: answer(async (turn) => (await turn.send("boss", "Ship?", { awaitReply: true })).text),
  "logs-in": answer(() =>
    existsSync(process.env.HOME + "/logged-in") ? "in" : noAnswer.failed("401", { login: "log-in --now" })),
  "*": answer("ok"),
} };`;

const flow = (body: string, fields = "") => ({
  [`${FOLDER}/flow.ts`]: `import { existsSync } from "node:fs";
    ${workflowFile(`${fields} async run(wf) {
      const open = (key, cwd) => wf.agents.open({ key, runtime: "codex", cwd });
      ${body}
    }`)}`,
});

async function projectWith(files) {
  const project = await unattendedProject({ ...files, [`${FOLDER}/scripts.ts`]: SCRIPTS });
  const cwd = join(project.dir, FOLDER);
  const paste = (command: string, input = "") =>
    project.shell(`printf %s "$INPUT" | ${command}`, { env: { INPUT: input } });
  return {
    ...project,
    cwd,
    paste,
    /** Pastes a command that must succeed, and gives what it printed. */
    async does(command: string, input?: string) {
      const { code, stdout, stderr } = await paste(command, input);
      expect(code, `${command}\n${stderr}`).toBe(0);
      return stdout;
    },
    /** With `--cwd`, so that the commands it prints must lead back to the project. */
    run: () =>
      project.awf([
        "run",
        join(cwd, "flow.ts"),
        "--id",
        ID,
        "--rehearse",
        join(cwd, "scripts.ts"),
        "--cwd",
        cwd,
      ]),
    shown: async (...flags: string[]) =>
      (await project.awf(["report", "--cwd", cwd, ...flags])).stdout,
    described: () => describeRun({ run: REF, cwd }),
    async reaches(outcome: string) {
      await expect.poll(async () => (await describeRun({ run: REF, cwd })).outcome).toBe(outcome);
      return describeRun({ run: REF, cwd });
    },
  };
}

/** The commands on the lines that start with `label`. */
function printed(text: string, label: string): string[] {
  return [...text.matchAll(new RegExp(`^ {2}${label}: (.*)`, "gm"))].map(([, command]) => command);
}

const inMessage = (text: string, start: string) =>
  new RegExp(`\`(${start} .*?)\`(?:[,.]| again|$)`, "m").exec(text)?.[1] ?? "false";
const offered = ({ next }, action: string) => next.find((step) => step.action === action).command;

test("retry redoes just its item, diff shows its work, and logs and show find the run", async () => {
  const project = await projectWith(
    flow(`const keys = ["good", ...${JSON.stringify(KEYS)}];
      await wf.parallel(keys, async (key) => {
        if (key !== "good" && !existsSync("fixed")) throw new Error("Not yet.");
        if (key !== "good") return;
        const { cwd } = await wf.worktree(key);
        await wf.exec("echo work > new.txt", { cwd });
        await (await open("dev", cwd)).run({ prompt: "Go.", check: "test -e new.txt" });
      }, { key: (key) => key, settle: true });`),
  );
  const { cwd, does } = project;
  const git = "git -c user.name=t -c user.email=t@example.com";
  await project.shell(`git init -q && ${git} commit -q --allow-empty -m first`, { cwd });
  const ended = await project.run();
  expect(ended.code, ended.stderr).toBe(0);

  const shown = await project.shown();
  expect(shown).toContain(`good on awf/${REF}/good, 1 file +1 -0, passed test -e new.txt`);
  expect(await does(printed(shown, "diff")[0])).toContain("+work");
  expect(await does(printed(shown, "logs")[0])).toContain("Not yet.");

  const good = async (diffs?: true) => (await describeRun({ run: REF, cwd, diffs })).items[0];
  expect((await good(true)).diff).toEqual({ files: 1, insertions: 1, deletions: 0 });
  expect(await good()).toMatchObject({ branch: `awf/${REF}/good`, diff: undefined });
  renameSync(join(cwd, ".git"), join(cwd, "gone"));
  expect(await good(true)).toMatchObject({ status: "done", diff: undefined });
  expect(await does(`awf runs ${REF} --cwd it*`)).toContain("good");
  renameSync(join(cwd, "gone"), join(cwd, ".git"));

  await project.write({ [`${FOLDER}/fixed`]: "" });
  const failedKeys = async () => (await report({ cwd })).failed.map(({ item }) => item);
  await does(printed(shown, "retry")[0]);
  expect(await failedKeys()).toEqual(KEYS.slice(1));
  const markdown = await project.shown("--markdown");
  await does(/^ {2}(awf retry .*two.*)/m.exec(markdown)[1]);
  expect(await failedKeys()).toEqual([KEYS[1]]);
  await does(offered((await project.described()).items[2], "retry"));
  expect(await failedKeys()).toEqual([]);
});

test("an item's check is its own, though an item of another list has the same key", async () => {
  const project = await projectWith(
    flow(`for (const check of ["true", "echo later"])
      await wf.parallel(["a"], async () => (await open("dev")).run({ prompt: "Go.", check }));`),
  );
  await project.run();
  const { items } = await project.described();
  expect(items.map(({ key, check }) => [key, check?.command])).toEqual([
    ["a", "true"],
    ["a", "echo later"],
  ]);
});

test("an answer reaches a question or a request, an event its wait, and a placeholder neither", async () => {
  const project = await projectWith(
    flow(
      `const [from, boss] = [await open("asks"), await wf.participants.connect({ key: "boss" })];
      await wf.messages.allow({ from, to: boss, purpose: "Ask." });
      const answer = (await from.run({ prompt: "Go." })).outcome.value;
      const { boss: reply } = await wf.race("request", { boss });
      await wf.race("go", { go: wf.signal("go") });
      return [answer, reply.text, (await wf.race("n", { n: wf.signal("n") })).n.data];`,
      `events: { go: z.object({}), n: z.object({ n: z.number() }), "boss:reply": z.object({ text: z.string() }) },`,
    ),
  );
  const { cwd, does, paste } = project;
  const { stderr } = await project.run();
  const [answer] = printed(stderr, "answer");
  expect((await paste(answer)).stderr).toContain("The text is blank");
  await does(answer.replace("…", "Yes."));
  const late = await paste(answer, "No.");
  await expect.poll(async () => (await report({ cwd })).needsYou[0]?.kind).toBe("request");
  expect(await does(inMessage(late.stderr, "awf inbox"))).toContain("waits for a reply from boss");

  await project.reaches("parked");
  const shown = await project.shown();
  expect(await does(printed(shown, "show")[0])).toContain(`${REF} parked`);
  await does(printed(shown, "answer")[0], "Approved.");
  const [go, withData] = printed(stderr, "emit");
  await does(go);
  expect((await paste(withData)).stderr).toContain("The data is not JSON");
  await does(withData, '{"n":7}');
  expect((await project.reaches("completed")).value).toEqual(["Yes.", "Approved.", { n: 7 }]);
});

test("after a refused login, the login and continue finish the run, with --redo if it must", async () => {
  const project = await projectWith({
    ...flow(`const { outcome } = await (await open("logs-in")).run({ prompt: "Go." });
      if (!outcome.answered) throw new Error(outcome.reason);
      await wf.stage("look", async () => {
        const isThere = await wf.step("see", () => existsSync("there"));
        await wf.step("pause", () => 0);
        if (!isThere) wf.stop("It is not there.");
      });`),
    "../bin/log-in": '#!/bin/sh\n[ "$1" = --now ] && touch ~/logged-in',
  });
  const { cwd, does, paste } = project;
  chmodSync(join(project.dir, "../bin/log-in"), 0o755);
  await project.run();
  const shown = await project.shown();
  await does(printed(shown, "log in")[0]);
  expect((await paste(printed(shown, "continue")[0])).stderr).toContain("It is not there.");

  await project.write({ [`${FOLDER}/there`]: "" });
  const { stdout } = await project.awf(["runs", ID, "--cwd", cwd]);
  const again = await paste(printed(stdout, "continue")[0]);
  expect(printed(again.stderr, "continue")[0]).toContain("--redo");
  await does(offered(await project.described(), "continue"));
  expect((await project.described()).outcome).toBe("completed");
});

test("a live run is watched and cancelled, and a killed one goes on as its receipt says", async () => {
  const project = await projectWith(
    flow(`const [to, from] = [await open("a"), await wf.participants.connect({ key: "boss" })];
      await wf.messages.allow({ from, to, purpose: "Tell." });
      await wf.step("wait", () => { console.error("pid " + process.pid); return new Promise(() => {}); });`),
  );
  const { cwd, does } = project;
  const flags = ["--id", ID, "--rehearse", "scripts.ts"];
  const first = project.start(["exec", "flow.ts", ...flags], { cwd });
  await first.printed("pid ");
  first.kill("SIGKILL");
  await first.finished;

  const { next } = await send({ cwd, run: REF, agent: "a", text: "Hello." });
  const second = project.paste(next.command);
  await project.reaches("running");
  const watching = does(printed(await project.shown(), "watch")[0]);
  await does(inMessage((await project.run()).stderr, "awf cancel"));
  expect(await watching).toContain("cancelled");
  expect((await second).code).toBe(130);
});

test("a killed run that parks is woken by its command, and `awf runs` finds it from elsewhere", async () => {
  const project = await projectWith(
    flow('if (!existsSync("ready")) process.kill(process.pid, "SIGKILL");', "events: {},"),
  );
  await project.run();
  await project.write({ [`${FOLDER}/ready`]: "" });
  const [wake] = printed((await project.awf(["runs", REF])).stdout, "wake");
  expect(wake).toBe(offered((await report({ cwd: project.cwd })).underWay[0], "wake"));
  await project.does(wake);
  await project.reaches("completed");
});

test("each way out of a hold lifts it", async () => {
  const version = (first: string) =>
    flow(
      `${first}; for (const n of [1, 2, 3, 4]) await wf.race("go" + n, { go: wf.signal("go") });`,
      "events: { go: z.object({}) },",
    );
  const asks = (prompt: string) => version(`await (await open("a")).run({ prompt: "${prompt}" })`);
  const project = await projectWith(asks("One."));
  const { cwd, does } = project;
  await project.run();
  const go = offered(await project.described(), "emit");

  const lifts = async (action: string, breaks, mends = {}) => {
    await project.write(breaks);
    await project.paste(go);
    await project.reaches("parked");
    const [held] = (await report({ cwd })).needsYou;
    await project.write(mends);
    await does(offered(held, action));
    await expect.poll(project.described).toMatchObject({ outcome: "parked", held: undefined });
  };
  await lifts("upgrade", asks("Two."));
  await lifts("retry", { [`${FOLDER}/flow.ts`]: "not code" }, asks("Two."));
  await lifts("wake", version('throw new Error("Oops.")'), asks("Two."));
  await does(offered(await project.described(), "cancel"));
  expect((await project.described()).outcome).toBe("cancelled");
});

test("the commands of init and of a schedule's refusal lead to the project", async () => {
  const project = await projectWith(flow(""));
  const { cwd, does } = project;
  const { stdout } = await project.awf(["init", "--cwd", cwd]);
  const [there, tryIt] = [/^Go there: +(.*)/m, /^Try it.*?: +(.*)/m].map(
    (line) => line.exec(stdout)[1],
  );
  await does(`true; ${there} && ${tryIt}`);
  expect(existsSync(join(cwd, ".awf/runs/hello"))).toBe(true);

  const add = ["schedule", "add", join(cwd, "flow.ts"), "--cron", "0 2 1 1 *", "--cwd", cwd];
  await project.awf(add);
  await does(inMessage((await project.awf(add)).stderr, "awf schedule remove"));
  expect((await project.awf(["schedule", "list", "--cwd", cwd])).stderr).toContain("No schedules");
});
