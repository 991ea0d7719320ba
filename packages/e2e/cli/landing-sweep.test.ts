import { chmodSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../git/src/test-support/scratch-repository.ts";
import { browserPages } from "../test-support/browser.ts";
import { jsonLines, scratchProject } from "../test-support/index.ts";
import { served } from "../test-support/served.ts";

const newPage = browserPages();

/**
 * Stands in for git. From the agent's first turn on, it kills awf and itself after each command that
 * it has not met before. A command that writes is also cut off before it runs, with its lock file left.
 * Commands count as the same if they differ only in ids, names and settings.
 */
const SHIM = `#!/bin/sh
[ -e "$KILLS/$ID.worked" ] || exec /usr/bin/git "$@"
name= skip= ref=
for word; do
  case $skip$word in
    -c|-C) skip=x ;;
    x*) skip= ;;
    refs/heads/*) ref=$word ;;
    */*|*[0-9a-f][0-9a-f][0-9a-f][0-9a-f][0-9a-f][0-9a-f]*|--no-replace-objects) ;;
    *) name="$name $word" ;;
  esac
done
is_new() { (set -C; : > "$KILLS/$1$name") 2>/dev/null; }
case $name in
  " update-ref"*) lock=\${ref:+$ref.lock} ;;
  " commit "*|" merge --quiet"*|" read-tree"*|" reset"*) lock=\${GIT_INDEX_FILE:-index}.lock ;;
  *) lock= ;;
esac
if [ -n "$lock" ] && is_new before; then
  case $lock in /*) ;; *) lock=$(/usr/bin/git rev-parse --git-path "$lock") ;; esac
  : > "$lock"
  kill -9 $PPID $$
fi
[ -e "$KILLS/after$name" ] && exec /usr/bin/git "$@"
/usr/bin/git "$@"
code=$?
is_new after && kill -9 $PPID $$
exit $code
`;

const FLOW = `import { defineWorkflow } from "@awf/workflow";
  export default defineWorkflow({ meta: { name: "flow" }, async run(wf) {
    const tree = await wf.worktree("task", { copy: [".env"], setup: "cp .env installed" });
    const dev = await wf.agents.open({ key: "dev", runtime: "codex", cwd: tree.cwd });
    await dev.run({ prompt: "Work on " + wf.runId });
    const check = process.env.CHECK ?? "cmp .env installed && test -f deep/kept.txt && : > report";
    return wf.land(tree, { onto: "main", check, fixWith: dev, message: "Task " + wf.runId });
  } });`;

/** The task edits shared.txt. Unless it is told to meet another run, so does a commit on main. */
const SCRIPTS = `import { execFileSync } from "node:child_process";
  import { writeFileSync } from "node:fs";
  import { answer } from "@awf/testing";
  const id = process.env.ID;
  export default { agents: { dev: answer((turn) => {
    const isFix = turn.prompt.includes("cannot land");
    writeFileSync(turn.cwd + "/" + id + ".txt", id);
    if (process.env.CHECK) return "Done.";
    writeFileSync(turn.cwd + "/shared.txt", (isFix ? "both " : "mine ") + id);
    if (!isFix) {
      writeFileSync(process.env.KILLS + "/" + id + ".worked", "");
      writeFileSync("shared.txt", "theirs " + id);
      execFileSync("/usr/bin/git", ["-c", "user.name=u", "-c", "user.email=u@example.com", "commit", "--allow-empty", "-qam", "Theirs"]);
    }
    return "Done.";
  }) } };`;

async function repository() {
  const project = await scratchProject({
    "flow.ts": FLOW,
    "scripts.ts": SCRIPTS,
    ".gitignore": "installed\n",
    "shared.txt": "first",
    "deep/kept.txt": "kept",
  });
  Object.assign(project.env, { GIT_CONFIG_NOSYSTEM: "1" });
  const repo = scratchFolder(project.dir);
  repo.git("init", "-q", "-b", "main");
  repo.commit();
  repo.write({ ".env": "KEY=1" });
  const run = (id: string, env: NodeJS.ProcessEnv, ...flags: string[]) =>
    project.start(["run", "flow.ts", "--rehearse", "scripts.ts", "--id", id, "--json", ...flags], {
      env: { ID: id, ...env },
    });
  return { project, repo, run };
}

test("kill -9 at each git command of a landing: it lands exactly once", async () => {
  const { project, repo, run } = await repository();
  const shim = join(dirname(project.dir), "bin", "git");
  writeFileSync(shim, SHIM);
  chmodSync(shim, 0o755);
  const env = { KILLS: project.home };
  const kills = () => readdirSync(project.home).filter((name) => /^(before|after) /.test(name));

  // An attempt that recovers takes other paths, so runs follow each other until one is never killed.
  for (let n = 1, wasKilled = true; wasKilled; n++) {
    const id = `r${n}`;
    let last = await run(id, env).finished;
    wasKilled = last.code === null;
    while (last.code === null) last = await run(id, env, "--continue").finished;

    const [result] = jsonLines(last.stdout);
    expect(result, last.stderr).toMatchObject({
      value: { landed: true, commit: repo.git("rev-parse", "main") },
    });
    expect(repo.git("log", "--format=%s", `--grep=^Task ${id}$`)).toBe(`Task ${id}`);
    expect(repo.git("log", "-1", "--format=%s", "main^")).toBe("Theirs");
    expect(repo.git("diff", "--name-status", "main^", "main")).toBe(`A\t${id}.txt\nM\tshared.txt`);
    expect([repo.read("shared.txt"), repo.git("status", "--porcelain")]).toEqual([
      `both ${id}`,
      "?? .env",
    ]);
    const { stdout: log } = await project.awf(["logs", id]);
    expect(log.match(/▶ dev works|cannot land yet|landed on main/g)).toEqual([
      "▶ dev works",
      "cannot land yet",
      "▶ dev works",
      "landed on main",
    ]);
  }

  const left = readdirSync(join(project.dir, ".git"), { recursive: true, encoding: "utf8" });
  expect(
    left.filter((name) => /(index|heads\/.*)\.lock$|MERGE_HEAD|index\.awf/.test(name)),
  ).toEqual([]);
  expect(repo.git("reflog", "main").match(/awf: land/g)?.length).toBe(
    repo.git("log", "--oneline", "--grep=^Task").split("\n").length,
  );
  for (const command of ["write-tree", "commit", "merge", "read-tree", "update-ref"])
    expect(kills()).toContainEqual(expect.stringContaining(` ${command}`));
}, 900_000);

test("two runs that land on one branch at once lose no commit, and the log and the page show it", async () => {
  const { project, repo, run } = await repository();
  const env = {
    CHECK: `echo checking >> "$HOME/checks"; until [ -e "$HOME/go" ]; do sleep 0.05; done`,
  };
  const runs = [run("one", env), run("two", env)];
  await Promise.any(runs.map((it) => it.printed("waiting for another landing onto main")));
  writeFileSync(join(project.home, "go"), "");
  const finished = await Promise.all(runs.map((it) => it.finished));

  for (const { stdout, stderr } of finished) {
    const [{ value }] = jsonLines(stdout);
    expect(repo.git("branch", "--list", "main", "--contains", value.commit)).toBe("* main");
    expect(stderr).toMatch(
      /▶ landing task onto main[^✓]*[\s\S]*✓ task landed on main as \w{12}, which passed/,
    );
  }
  expect([repo.read("one.txt"), repo.read("two.txt")]).toEqual(["one", "two"]);
  expect(readFileSync(join(project.home, "checks"), "utf8")).toBe("checking\nchecking\n");
  for (const id of ["one", "two"]) {
    const [{ landings, value }] = jsonLines((await project.awf(["runs", id, "--json"])).stdout);
    expect(landings).toMatchObject([{ worktree: "task", onto: "main", fixes: 0, ...value }]);
    const { stdout } = await project.awf(["diff", id, "--stat"]);
    expect(stdout.match(/\w+\.txt/g)).toEqual([`${id}.txt`]);
  }

  const page = await newPage();
  await page.goto((await served(project)).link);
  await page
    .getByRole("link", { name: /\bone\b/ })
    .first()
    .click();
  const row = page.getByRole("region", { name: "Landings" }).getByRole("listitem");
  expect(await row.textContent()).toMatch(/^task onto main[0-9a-f]{12}landed$/);
});
