import { mkdir, readdir } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { shellWords } from "@awf/core/internal";
import { expect, test } from "vitest";
import { harnessProject } from "../test-support/harnesses.ts";
import { scratchProject } from "../test-support/index.ts";
import { inTurns } from "../test-support/moves.ts";
import { startInTmux } from "../test-support/tmux.ts";

const EXAMPLE = fileURLToPath(new URL("../../../examples/investigate", import.meta.url));
const DEMO = [process.execPath, join(EXAMPLE, "demo.mjs")];
const PROMPT = "reply to investigator ›";

/** A user with no codex, and a look at all that the demo has left in their folders. */
async function newUser() {
  const user = await scratchProject();
  const temp = join(user.home, "temp files");
  await mkdir(temp);
  user.env.TMPDIR = temp;
  const folders = [user.dir, user.home, temp, EXAMPLE];
  const files = () => Promise.all(folders.map((folder) => readdir(folder)));
  return { ...user, files, filesBefore: await files() };
}

test("without a terminal it answers through awf reply, and leaves nothing behind", async () => {
  const user = await newUser();

  const { code, stdout, stderr } = await user.shell(shellWords(DEMO));

  expect(code, stderr).toBe(0);
  expect(stderr).toContain("The model behind it is scripted");
  expect(stderr).toContain("5 orders failed from 02:10:48");
  expect(stderr).toContain("coordinator answers investigator");
  expect(stdout).toMatch(/Failures: +5\nAction: +roll-back\nDecision: +Roll back the deploy/);
  expect(await user.files()).toEqual(user.filesBefore);
});

test("at a terminal, the person's answer shapes the result", async () => {
  const terminal = startInTmux(DEMO, await newUser());
  await expect.poll(terminal.screen).toContain(PROMPT);

  terminal.enter("Pause it, finance's deadline can move");

  await expect.poll(terminal.screen).toContain("exited 0");
  expect(terminal.screen()).toMatch(/pause-job\s+Decision: +Pause it, finance's deadline can move/);
});

test("the command that it offers answers from another terminal", async () => {
  const user = await newUser();
  const terminal = startInTmux(DEMO, user);
  await expect.poll(terminal.screen).toContain(PROMPT);

  const [, offered] = terminal.screen().match(/another terminal:\s+(.+)/) ?? [];
  expect(await user.shell(offered)).toMatchObject({ code: 0 });

  await expect.poll(terminal.screen).toContain("exited 0");
  expect(terminal.screen()).toMatch(/Action: +pause-job/);
});

test("Ctrl-C at the question leaves nothing behind", async () => {
  const user = await newUser();
  const terminal = startInTmux(DEMO, user);
  await expect.poll(terminal.screen).toContain(PROMPT);

  terminal.press("C-c");

  await expect.poll(terminal.screen).toContain("exited 130");
  expect(await user.files()).toEqual(user.filesBefore);
});

test("the example runs on the user's own harness, chosen with --runtime", async () => {
  const result = "wfa result --cause Unknown --failures 0 --action other --decision None";
  const project = await harnessProject({ claude: inTurns([result]) });

  const example = join(EXAMPLE, "investigate.ts");
  const { code, stdout, stderr } = await project.awf(["run", example, "--", "--runtime", "claude"]);

  expect(code, stderr).toBe(0);
  expect(stdout).toMatch(/Cause: +Unknown/);
  expect(project.prompts("claude")[0]).toContain(join(EXAMPLE, "outage.log"));
});
