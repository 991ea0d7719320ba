import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { shellWords } from "@awf/core/internal";
import { expect, onTestFinished, test } from "vitest";
import { isRunning, scratchProject } from "../test-support/index.ts";

const ROOT = join(import.meta.dirname, "../../..");
const read = (path: string) => readFileSync(join(ROOT, path), "utf8");
// The rest of the page needs the reader's own login.
const [page = ""] = read("docs/tutorial.md").split("## Use your own claude or codex");

const files = [...page.matchAll(/<!-- from (\S+) -->\n```ts\n(.*?)```/gs)].map(
  ([, path = "", code = ""]) => ({ path, code }),
);
/** Each shell block, with the output that the page shows right under it. */
const blocks = [...page.matchAll(/```sh\n(.*?)```(?:\n\n```text\n(.*?)```)?/gs)].map(
  ([, script = "", output = ""]) => ({ script, output }),
);

/** The tests in `packaging` cover the install. Here, the built `awf` is on the PATH already. */
const INSTALL = "npm install git+file:///path/to/awf\n";
/** These only read, so they can be repeated until the run in the background has caught up. */
const READS = /^awf (inbox|runs)\b/;
const withoutTimes = (text: string) => text.replace(/\d{4}-\d\d-\d\d \d\d:\d\d/g, "<time>");

test("the tutorial shows its files whole", () => {
  expect(files).toHaveLength(2);
  for (const { path, code } of files) expect(code).toBe(read(path));
});

test("the tutorial's commands print what the page shows", async () => {
  const project = await scratchProject(
    Object.fromEntries(files.map(({ path, code }) => [basename(path), code])),
  );
  onTestFinished(() => {
    const pidFile = join(project.dir, "run.pid");
    if (!existsSync(pidFile)) return;
    const pid = Number(readFileSync(pidFile, "utf8"));
    if (isRunning(pid)) process.kill(pid, "SIGKILL");
  });

  for (const { script, output } of blocks) {
    const run = async () => {
      const { code, stdout } = await project.shell(
        `set -e; exec 2>&1\n${script.replace(INSTALL, "")}`,
      );
      return { script, code, output: withoutTimes(stdout) };
    };
    const shown = { script, code: 0, output: withoutTimes(output) };
    if (READS.test(script)) await expect.poll(run).toEqual(shown);
    else expect(await run()).toEqual(shown);
  }
  expect(await project.read("builds.log")).toBe("Built version 2.0\n");
});

test("the testing guide's commands run the tutorial's workflow on the real codex", async () => {
  const [, section = ""] = read("docs/guides/testing.md").split("## The real CLI on a scripted");
  const [, commands] = section.match(/```sh\n(.*?)```/s) ?? [];
  const project = await scratchProject({
    "announce.ts": read("examples/tutorial/announce.ts"),
    "commands.sh": `export AWF_KEEP_AWAKE=0\n${commands}awf service stop\n`,
  });
  const example = shellWords([join(ROOT, "examples/tutorial/scripted-codex.mjs")]);

  const { stdout, stderr } = await project.shell(`echo 'sh commands.sh' | node ${example}`, {
    env: { PATH: `${project.env.PATH}:${join(ROOT, "node_modules/.bin")}` },
  });

  expect(stdout, stderr).toContain("writer opened on codex");
  expect(stdout, stderr).toContain("announce/scripted completed");
});
