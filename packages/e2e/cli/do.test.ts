import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { watchedProject } from "../test-support/waiting-runs.ts";

/** Each implementer writes its prompt to a file whose name is awkward too. */
const SCRIPTS = `import { writeFileSync } from "node:fs";
  import { answer } from "@awf/testing";
  import { z } from "@awf/workflow";
  const Review = z.object({ approved: z.boolean(), notes: z.string() });
  export default { agents: {
    "*.dev": answer(({ cwd, agent, prompt }) => {
      writeFileSync(cwd + "/--output=$(touch ran) " + agent, prompt);
      return "Done.";
    }),
    "*.reviewer": answer(Review, { approved: true, notes: "" }),
  } };`;

const DO = ["do", "--id", "r1", "--rehearse", "scripts.ts"];

async function repository(files = {}) {
  const project = await watchedProject({ "scripts.ts": SCRIPTS, ...files });
  const sh = async (script: string) => {
    const { code, stdout, stderr } = await project.shell(script);
    expect(code, stdout + stderr).toBe(0);
    return stdout;
  };
  await sh(`git init -q -b main && git add -A &&
    git -c user.name=Test -c user.email=test@example.com commit -q -m first`);
  return { ...project, sh };
}

test("no task, branch or file name becomes a shell word or a git option", async () => {
  const tasks = ["--amend $(touch ran) `touch ran`", "'; touch ran; echo \"\n\n# $HOME > ran"];
  const project = await repository({ "--from $(touch ran).md": `- ${tasks[0]}\n` });
  const onto = "$(>ran);'é\"";
  const flags = ["--from=--from $(touch ran).md", "--onto", onto, "--check", "true"];
  const { code, stdout, stderr } = await project.awf([...DO, ...flags, "--", `${tasks[1]}`]);
  expect(code, stderr).toBe(0);

  project.env.ONTO = onto;
  const log = await project.sh('git log --format=%B --name-only "refs/heads/$ONTO" --');
  for (const task of tasks) expect(log).toContain(task);
  expect(log).toContain("--output=$(touch ran) amend-touch-ran.dev");
  const next = /^amend-touch-ran +landed .* (awf diff .*)$/m.exec(stdout)?.[1];
  expect(await project.sh(`${next}`)).toContain(`+${tasks[0]}`);
  expect(await project.sh("find .. -name ran")).toBe("");
});

test("detached and with no --onto, a task ends on its own branch, outside the project", async () => {
  const project = await repository({
    "awf.config.ts": 'export default { worktrees: { setup: "false" } };',
  });
  const started = await project.awf([...DO, "Fix the login", "--detach", "--no-setup"]);
  expect(started.stdout, started.stderr).toBe("backlog/r1\n");
  await project.reaches("completed");

  expect((await project.awf(["runs", "r1"])).stdout).toMatch(
    /^fix-login +done +awf\/backlog\/r1\/fix-login +1 file \+\d+ -0 .* awf diff backlog\/r1 fix-login$/m,
  );
  expect(await project.sh("git log --format=%s awf/backlog/r1/fix-login")).toBe(
    "Fix the login\nfirst\n",
  );
  expect(await project.sh("git worktree list")).toContain(join(project.home, ".awf/worktrees/"));
});

test("a failed task makes the exit code 1, and its row has the retry", async () => {
  const project = await repository();
  const { code, stdout, stderr } = await project.awf([...DO, "Fix it", "--setup", "exit 7"]);
  expect(code, stderr).toBe(1);
  expect(stdout).toMatch(/^fix-it +failed .* awf retry backlog\/r1 --item fix-it$/m);
});

test("init writes a template with its test, and puts its worktrees outside the project", async () => {
  const project = await repository();
  for (const template of ["backlog", "pr"]) await project.awf(["init", "--template", template]);
  expect(readdirSync(project.dir)).toEqual(
    expect.arrayContaining(["backlog.ts", "backlog.test.ts", "pr.ts", "pr.test.ts"]),
  );

  const run = ["exec", "backlog.ts", "--rehearse", "scripts.ts", "--", "--task", "Fix it"];
  const { stdout, stderr } = await project.awf(run);
  expect(stdout, stderr).toBe("Tasks done: 1 of 1.\n");
  expect(stderr).toMatch(/^fix-it +done /m);
  expect(await project.sh("git worktree list")).toContain(join(project.home, ".awf/worktrees/"));
  expect(existsSync(join(project.dir, ".awf/worktrees"))).toBe(false);
});
