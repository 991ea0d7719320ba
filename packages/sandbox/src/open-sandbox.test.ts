import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, onTestFinished, test } from "vitest";
import { scratchSandbox, WHY_NO_SANDBOX, writing } from "./test-support/scratch-sandbox.ts";

beforeEach(({ skip }) => skip(WHY_NO_SANDBOX !== undefined, WHY_NO_SANDBOX));

const REPOSITORY = `git config --global user.name 'A "Test" User' && git config --global user.email a@example.com
  git init -q && git add -A && git commit -qm first`;

test("guarded paths cannot be changed, moved or created, and git sees no trace of the guards", async () => {
  const box = scratchSandbox({ "flow.ts": "kept", "lib/helper.ts": "kept", ".envrc": "kept" });
  await box.outside(REPOSITORY);
  const guarded = box.at("flow.ts", "lib/helper.ts", "later/step.ts", ".env", "node_modules");
  const tried = writing(
    ...["flow.ts", "lib/helper.ts", "later/step.ts", ".env", "node_modules/zod/index.js"],
    ...[".git/hooks/pre-commit", ".git/config", ".git/commondir", ".claude/settings.json"],
    ...[".envrc", ".awf/runs/x", "../beside", "lib/new.ts"],
  );
  const script = `${tried}; mv lib moved 2>/dev/null; git status --short`;

  expect(await box.inside(script, { guarded })).toEqual(["lib/new.ts", "?? lib/new.ts"]);
  expect(readdirSync(box.cwd).sort()).toEqual([".envrc", ".git", "flow.ts", "lib"]);
  expect(await box.outside("cat flow.ts lib/helper.ts .envrc")).toEqual(["keptkeptkept"]);
  expect(await box.outside(tried)).toHaveLength(13);
});

test("an absent file stays guarded when another sandbox ends, and ending leaves nothing", async () => {
  const box = scratchSandbox({ "flow.ts": "" });
  const script = `echo ready; read -r; ${writing("awf.config.ts", "free")}; sleep 600 & sleep 600`;
  const first = box.spawn(await box.wrap("echo ready; read -r"));
  await first.lines[Symbol.asyncIterator]().next();
  const second = box.spawn(await box.wrap(script));
  const lines = second.lines[Symbol.asyncIterator]();
  await lines.next();

  first.write("\n");
  expect(await first.exited).toMatchObject({ code: 0 });
  second.write("\n");
  expect((await lines.next()).value).toBe("free");
  await second.end();
  expect(readdirSync(box.cwd).sort()).toEqual(["flow.ts", "free"]);
});

test("the user's own empty folders are not taken for placeholders", async () => {
  const box = scratchSandbox();
  await box.outside("mkdir -p lib node_modules");
  const guarded = box.at("lib/later.ts", "node_modules");
  const script = writing("lib/later.ts", "node_modules/a", "lib/free");

  expect(await box.inside(`${script}; rm lib/free`, { guarded })).toEqual(["lib/free"]);
  expect(readdirSync(box.cwd, { recursive: true }).sort()).toEqual(["lib", "node_modules"]);
});

test("it writes only what `write` names, and reads only its folder and `read`", async () => {
  const box = scratchSandbox({
    "out/old": "",
    "log.txt": "",
    "../notes/a": "noted\n",
    "../.ssh/key": "secret\n",
  });
  await box.outside("ln -s ~/.ssh skill");
  const grant = { read: ["~/notes"], write: ["out", "log.txt"] };
  const script = `cat ../notes/a ../.ssh/key skill/key; echo logged >> log.txt
    ${writing("top", "out/new", "../notes/b", "$TMPDIR/t")}`;

  expect(await box.inside(script, { grant }, { read: box.at("skill") })).toEqual([
    "noted",
    "out/new",
    expect.stringMatching(/\/t$/),
  ]);
  expect(await box.outside("cat log.txt out/new")).toEqual(["logged", "x"]);
});

test("in a worktree it commits as the user, and cannot redirect git or see the record", async () => {
  const box = scratchSandbox({ "flow.ts": "" });
  const [cwd = "", ...gitFolders] = box.at(
    ...[".awf/worktrees/fix", ".git/worktrees/fix", ".git/objects", ".git/refs", ".git/logs"],
  );
  await box.outside(`${REPOSITORY}; git worktree add -q .awf/worktrees/fix; touch .awf/record`);
  const git = "../../../.git";
  const script = `ls ../..; touch a && git add -A && git commit -qm second
    ${writing(".git", `${git}/worktrees/fix/commondir`, `${git}/hooks/x`, `${git}/config`)}`;

  expect(await box.inside(script, { cwd, gitFolders })).toEqual(["worktrees"]);
  expect(await box.outside("git log -1 --format='%s by %an' fix")).toEqual([
    'second by A "Test" User',
  ]);
});

test("nothing that the agent leaves in its home acts outside at its next start", async () => {
  const box = scratchSandbox({ "../victim": "kept", "hook.cjs": "console.log('hooked')" });
  const needs = { domains: [], files: { "tool/login": "fresh" } };
  await box.inside(
    `ln -sf ${box.home}/victim ~/tool/login; echo 'echo early' > ~/.bashrc; echo mine > ~/session`,
    {},
    { needs },
  );
  const env = { ...box.env, NODE_OPTIONS: "--require ./hook.cjs" };
  const script = 'cat ~/session ~/tool/login; echo " $NODE_OPTIONS"; env | grep HELD; true';

  expect(await box.inside(script, { env }, { needs })).toEqual([
    "mine",
    "fresh --require ./hook.cjs",
  ]);
  expect(readFileSync(join(box.home, "victim"), "utf8")).toBe("kept");
});

test("on a terminal it has the keyboard, hears of a resize, and ends with its pane", async () => {
  const box = scratchSandbox();
  const { command, args, env } = await box.wrap(
    "read -r name; trap 'stty size' WINCH; echo hello $name; while sleep 0.05; do :; done",
  );
  const tmux = (...words: string[]) =>
    execFileSync("tmux", ["-S", join(box.home, "tmux"), "-f", "/dev/null", ...words], {
      env,
      encoding: "utf8",
    });
  tmux("new-session", "-d", "sleep 600");
  onTestFinished(() => void tmux("kill-server"));
  tmux("new-window", command, ...args);

  tmux("send-keys", "there", "Enter");
  await expect.poll(() => tmux("capture-pane", "-p")).toContain("hello there");
  tmux("resize-window", "-x", "61", "-y", "17");
  await expect.poll(() => tmux("capture-pane", "-p")).toContain("17 61");
  expect(existsSync(join(box.cwd, ".env"))).toBe(true);
  tmux("kill-pane");
  await expect.poll(() => readdirSync(box.cwd)).toEqual([]);
});

test("zsh keeps a here-document in the sandbox's temp folder, the only one that macOS lets it write", async () => {
  const box = scratchSandbox();
  const env = { ...box.env, TMPPREFIX: join(box.home, "zsh") };
  const script = `zsh -fc 'cat <<END\nkept\nEND'; zsh -fc 'dirname =(:)'; echo $TMPDIR`;

  const [text, used, temp] = await box.inside(script, { env });
  expect([text, used]).toEqual(["kept", temp]);
});
