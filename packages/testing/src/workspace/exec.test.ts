import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { defineWorkflow } from "@awf/workflow";
import { expect, onTestFinished, test, vi } from "vitest";
import { testWorkflow } from "../index.ts";

function scratchFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "awf-exec-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Runs the code with real commands, in a folder of its own. */
function real(run, options = {}) {
  const workflow = defineWorkflow({ meta: { name: "flow" }, run });
  return testWorkflow(workflow, { cwd: scratchFolder(), ...options });
}

/** A zombie is dead: in a container nothing may ever reap it. */
const isAlive = (pid) => /^\s*[^Z\s]/.test(`${spawnSync("ps", ["-o", "stat=", "-p", pid]).stdout}`);
const pidsIn = (text) => text.trim().split(/\s+/);

/** Prints the ids of three children that hold its pipes. Two of them leave it, each in one way. */
const SCATTER = `sleep 600 & echo $!; env -i sleep 600 & echo $!
  ${JSON.stringify(process.execPath)} -p 'const child = child_process.spawn("sleep", ["600"],
    { detached: true, stdio: "inherit" }); child.unref(); String(child.pid)'`;

const audit = defineWorkflow({
  meta: { name: "audit" },
  async run(wf) {
    await wf.exec("npm ci", { timeout: "10m", reject: true });
    const { ok, stdout } = await wf.exec(["npm", "audit", "--omit", "dev"]);
    return ok ? "Nothing to fix." : stdout;
  },
});

test("a workflow's commands are played by scripts", async () => {
  const run = await testWorkflow(audit, {
    exec: { "npm ci": {}, "npm audit *": { exitCode: 1, stdout: "1 high severity" } },
  });
  expect(run.value).toBe("1 high severity");
  expect(run.commands.map(({ command }) => command)).toEqual(["npm ci", "npm audit --omit dev"]);
});

test("a list's words reach the program as they are, and a string goes to the shell", async () => {
  const words = ["a b", "$(touch made)", "*", "", "-n", "it's\n"];
  const run = await real(
    async (wf) => [
      await wf.exec(["printf", "[%s]", ...words]),
      await wf.exec("echo one | tr a-z A-Z; echo two > /dev/stderr; ls; exit 3"),
      await wf.exec("scripted"),
    ],
    { exec: { scripted: { stdout: "played" } } },
  );
  expect(run.value).toEqual([
    { ok: true, exitCode: 0, stdout: words.map((word) => `[${word}]`).join(""), stderr: "" },
    { ok: false, exitCode: 3, stdout: "ONE\n", stderr: "two\n" },
    { ok: true, exitCode: 0, stdout: "played", stderr: "" },
  ]);
});

test("it gets its folder, variables and input, and none of the caller's git repository", async () => {
  onTestFinished(() => void vi.unstubAllEnvs());
  for (const name of ["KEPT", "DROPPED", "GIT_DIR", "GIT_INDEX_FILE"]) vi.stubEnv(name, "outer");
  const run = await real(async (wf) => {
    const stdout = async (...given) => (await wf.exec(...given)).stdout;
    await wf.exec("mkdir sub");
    const env = { ADDED: "new", DROPPED: undefined, GIT_INDEX_FILE: "own" };
    return [
      await stdout('echo "$KEPT,$ADDED,$DROPPED,$GIT_DIR,$GIT_INDEX_FILE"', { env }),
      await stdout(["printenv", "PWD"], { cwd: "sub" }),
      await stdout("pwd -P", { cwd: join(wf.cwd, "sub") }),
      await stdout("cat", { input: "né\n" }),
      await stdout("cat"),
      await stdout("echo unread", { input: "x".repeat(2 ** 20) }),
    ];
  });
  const sub = `${run.cwd}/sub\n`;
  expect(run.value).toEqual(["outer,new,,,own\n", sub, sub, "né\n", "", "unread\n"]);
});

test("a command runs where there is no temporary folder", async () => {
  onTestFinished(() => void vi.unstubAllEnvs());
  const run = await real((wf) => {
    vi.stubEnv("TMPDIR", join(wf.cwd, "gone"));
    return wf.exec("sleep 600 & echo out; echo err >&2");
  });
  expect(run.value).toMatchObject({ ok: true, stdout: "out\n", stderr: "err\n" });
});

test("each stream keeps its last 64 KiB, in whole characters", async () => {
  const input = `${"日".repeat(100_000)}end`;
  const run = await real((wf) => wf.exec("tee copy; cat copy >&2; printf 12 >&2", { input }));
  expect(run.value.stdout).toBe(`${"日".repeat(21_844)}end`);
  expect(run.value.stderr).toBe(`${"日".repeat(21_843)}end12`);
});

test("a command with no exit code says why", async () => {
  const run = await real(async (wf) => {
    writeFileSync(join(wf.cwd, "plain"), "");
    writeFileSync(join(wf.cwd, "script"), "#!/no/such/shell\n", { mode: 0o755 });
    const results = [
      await wf.exec(["no-such-program"]),
      await wf.exec(["npm test"]),
      await wf.exec(["./plain"]),
      await wf.exec(["./script"]),
      await wf.exec("true", { cwd: "gone" }),
      await wf.exec("true", { cwd: "plain" }),
      await wf.exec("printf half >&2; kill -KILL $$"),
    ];
    expect(results.filter(({ ok, exitCode }) => ok || exitCode !== null)).toEqual([]);
    return results.map(({ stderr }) => stderr.replace("awf: the command ", "").trim());
  });
  expect(run.value).toEqual([
    'could not start: the program "no-such-program" was not found on PATH',
    expect.stringContaining("Give each word as its own item"),
    "could not start: ./plain is not executable",
    "could not start: the interpreter on the first line of ./script was not found",
    `could not start: the folder ${run.cwd}/gone does not exist`,
    `could not start: ${run.cwd}/plain is not a folder`,
    "half\nwas killed by SIGKILL",
  ]);
});

test("what a command leaves in the background lasts as long as its scope", async () => {
  const run = await real(async (wf) => {
    const pids = await wf.stage("serve", async () => {
      const started = pidsIn((await wf.exec(SCATTER)).stdout);
      await wf.exec("true");
      expect(started.filter(isAlive)).toHaveLength(3);
      return started;
    });
    await wf.exec("true");
    expect(pids.filter(isAlive)).toEqual([]);
    return pidsIn((await wf.exec(SCATTER)).stdout);
  });
  expect(run.value).toHaveLength(3);
  expect(run.value.filter(isAlive)).toEqual([]);
});

test("a timeout ends the whole tree, and fails a command that then exits with 0", async () => {
  const command = "trap 'exit 0' TERM; sleep 600 & echo $!; wait";
  const run = await real(async (wf) => {
    const result = await wf.exec(command, { timeout: "500ms" });
    return { ...result, alive: pidsIn(result.stdout).filter(isAlive) };
  });
  expect(run.value).toMatchObject({ ok: false, exitCode: null, alive: [] });
  expect(run.value.stderr).toMatch(/awf: the command timed out after 500ms\n$/);
});

test("a cancelled item's command is ended before the code goes on, and runs anew later", async () => {
  const body = async (wf) => {
    const work = [`[ -e pids ] || { { ${SCATTER}; } > new; mv new pids; wait; }`];
    work.push("[ -e pids ] || { until [ -e pids ]; do sleep 0.02; done; exit 1; }");
    try {
      await wf.parallel(work, (command) => wf.exec(command, { reject: true }));
    } finally {
      expect(pidsIn(readFileSync(join(wf.cwd, "pids"), "utf8")).filter(isAlive)).toEqual([]);
    }
  };
  const earlier = await real(body);
  expect(earlier.ending.reason).toContain("exited with 1");
  expect(earlier.commands[0]).toMatchObject({
    exitCode: null,
    reason: expect.stringMatching(/^was ended, since /),
  });
  const later = await real(body, { earlier, cwd: undefined });
  expect(later.commands.map(({ exitCode }) => exitCode)).toEqual([null, 1, 0, 0]);
});
