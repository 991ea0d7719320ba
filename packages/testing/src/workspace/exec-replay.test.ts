import { CommandFailedError, defineWorkflow } from "@awf/workflow";
import { describe, expect, test } from "vitest";
import { answer, testWorkflow } from "../index.ts";
import { MemoryStore } from "../memory-store.ts";
import { runOn } from "../rig.ts";
import { testRun } from "../test-run.ts";
import { VirtualClock } from "../virtual-clock.ts";

const flow = (run) => defineWorkflow({ meta: { name: "flow" }, run });
const ran = (run) => run.commands.map(({ command }) => command);
const echo = { "*": ({ command }) => ({ stdout: String(command) }) };

/** Runs `before`, and then parks until `ANSWER`. */
const parking = (before) =>
  flow(async (wf) => {
    const boss = await wf.participants.connect({ key: "boss" });
    const value = await before(wf);
    await wf.agents.human("Go on?", { ask: boss });
    return value;
  });
const ANSWER = { participants: { boss: (item) => item.asks && item.reply("Yes.") } };
const parked = (before, exec = echo) => testWorkflow(parking(before), { park: true, exec });

/** As `testWorkflow` for one run, without the real second that a replay gives changed code. */
function quickTests() {
  const clock = new VirtualClock(0);
  const rig = { cwd: "/project", store: new MemoryStore(), clock, purelyVirtual: true };
  return async (workflow, options) =>
    testRun(await runOn(rig, workflow, { park: true, exec: echo, ...options }));
}
const commands =
  (...list) =>
  async (wf) => {
    const outputs = [];
    for (const command of list) outputs.push((await wf.exec(command)).stdout);
    return outputs;
  };

describe("a replay", () => {
  test("hands back results and errors, and starts nothing", async () => {
    const seen = [];
    const before = async (wf) => {
      const failed = await wf.exec("lint");
      const error = await wf.exec("build", { reject: true }).catch((thrown) => thrown);
      seen.push({ failed, ...error, message: error.message });
      expect(error).toBeInstanceOf(CommandFailedError);
    };
    const exec = { lint: { exitCode: 1 }, build: { exitCode: 2, stderr: "\x1b[31mno main\n" } };
    const earlier = await parked(before, exec);
    const woken = await testWorkflow(parking(before), { earlier, wake: true, ...ANSWER });
    expect(woken.ending.outcome).toBe("completed");
    expect(ran(woken)).toEqual(["lint", "build"]);
    expect(seen[0]).toEqual({
      failed: { ok: false, exitCode: 1, stdout: "", stderr: "" },
      name: "CommandFailedError",
      message: "The command `build` exited with 2:\nno main",
      ...{ exitCode: 2, stdout: "", stderr: "\x1b[31mno main\n" },
    });
    expect(seen.at(-1)).toEqual(seen[0]);
    expect(seen.length).toBeGreaterThan(1);
  });

  test("finds its commands after the project has moved, with `env` and `input` in no entry", async () => {
    const workflow = parking(async (wf) => {
      const secret = { env: { TOKEN: `secret ${wf.attempt}` }, input: "secret" };
      const { stdout } = await wf.exec(["find", `${wf.cwd}/src`], {
        cwd: `${wf.cwd}/a`,
        ...secret,
      });
      await wf.exec(`cat "${stdout}"`, { cwd: "../beside" });
      await wf.exec(`${"long ".repeat(40)}\ud83d${wf.cwd}`, { cwd: wf.cwd });
      return stdout;
    });
    const rig = { cwd: "/my (app)", store: new MemoryStore(), clock: new VirtualClock(0) };
    const exec = { "*": { stdout: "/my (app)/src/x" } };
    const earlier = await runOn(rig, workflow, { park: true, exec });
    const moved = { ...rig, cwd: "/srv/new" };
    const { ending, entries } = await runOn(moved, workflow, { earlier, wake: true, ...ANSWER });
    expect(ending.value).toBe("/srv/new/src/x");
    expect(JSON.stringify(entries)).not.toContain("secret");
    const ids = entries.flatMap(({ type, step }) => (type === "command-started" ? step : []));
    expect(ids.map(decodeURIComponent)).toEqual([
      "exec:find @cwd/src (in a)#1",
      'exec:cat "@cwd/src/x" (in ../beside)#1',
      expect.stringMatching(/^exec:(long ){24}… [\w-]{12}#1$/),
    ]);
  });
});

describe("an edited command", () => {
  const long = "x".repeat(200);
  test.each([
    ["its words", (wf) => wf.exec("test"), (wf) => wf.exec("test --all"), "test --all"],
    ["its folder", (wf) => wf.exec("test"), (wf) => wf.exec("test", { cwd: "b" }), "test (in b)"],
    ["a long one's end", (wf) => wf.exec(`${long}1`), (wf) => wf.exec(`${long}2`), "xx… "],
  ])("holds a wake: %s", async (_what, before, after, named) => {
    const play = quickTests();
    const earlier = await play(parking(before));
    const woken = await play(parking(after), { earlier, wake: true, ...ANSWER });
    expect(woken.held?.why).toMatch(/^The code asks for command .* the record has command /);
    expect(woken.held?.why).toContain(named);
    expect(woken.commands).toHaveLength(1);
  });

  test.each([{ upgrade: true }, {}])("runs, and no other does, with %o", async (way) => {
    const play = quickTests();
    const earlier = await play(parking(commands("git add", "test", "git push")));
    const after = parking(commands("git fetch", "git add", "test --all", "git push"));
    const dry = await play(after, { earlier, ...way, dryRun: true });
    expect(dry.commands).toHaveLength(3);
    expect(dry.rewound).toMatchObject(
      way.upgrade ? [{ description: 'command "test"', finished: true }] : [],
    );
    const edited = await play(after, { earlier, ...way });
    const run = await play(after, { earlier: edited, wake: true, ...ANSWER });
    expect(run.value).toEqual(["git fetch", "git add", "test --all", "git push"]);
    expect(ran(run).slice(3)).toEqual(["git fetch", "test --all"]);
  });

  test("is not upgraded when it has only moved into a stage", async () => {
    const play = quickTests();
    const earlier = await play(parking(commands("git push")));
    const after = parking((wf) => wf.stage("ship", () => wf.exec("git push")));
    await expect(play(after, { earlier, upgrade: true })).rejects.toThrow(
      'drops the finished command "git push"',
    );
  });
});

describe("--continue", () => {
  const gate = (options) =>
    flow(async (wf) => {
      await wf.exec("build");
      return (await wf.exec("test", options)).ok || wf.stop("red");
    });

  test.each([
    ["runs a command again whose rejection ended the run", { reject: true }, 1, "completed"],
    ["runs a command again that had no exit code", {}, null, "completed"],
    ["keeps an exit code that the code was handed", {}, 1, "stopped"],
  ])("%s", async (_what, options, exitCode, outcome) => {
    const earlier = await testWorkflow(gate(options), { exec: { build: {}, test: { exitCode } } });
    const run = await testWorkflow(gate(options), { earlier, exec: { test: {} } });
    expect(run.ending.outcome).toBe(outcome);
    expect(run.rewound.filter(({ finished }) => finished)).toEqual([]);
  });

  test("keeps a timeout once an answered turn has followed it", async () => {
    const workflow = flow(async (wf) => {
      await wf.exec("slow");
      await (await wf.agents.open({ key: "dev", runtime: "codex" })).run({ prompt: "Why?" });
      wf.stop("red");
    });
    const scripts = { exec: { slow: { exitCode: null } }, agents: { dev: answer("A loop.") } };
    const earlier = await testWorkflow(workflow, scripts);
    expect(ran(await testWorkflow(workflow, { earlier, ...scripts }))).toEqual(["slow"]);
  });

  test("throws for a recorded failure once the code has `reject`, and then runs it again", async () => {
    const first = await testWorkflow(gate(), { exec: { build: {}, test: { exitCode: 1 } } });
    const second = await testWorkflow(gate({ reject: true }), { earlier: first });
    expect(second.ending.reason).toBe("The command `test` exited with 1.");
    const third = await testWorkflow(gate({ reject: true }), { earlier: second, exec: echo });
    expect(ran(third)).toEqual(["build", "test", "test"]);
  });
});

test("a retry repeats a finished command after the items only if that is confirmed", async () => {
  const workflow = flow(async (wf) => {
    await wf.parallel(["a", "b"], (name) => wf.exec(["test", name], { reject: true }), {
      settle: true,
    });
    await wf.exec("publish");
  });
  const earlier = await testWorkflow(workflow, { exec: { "test b": { exitCode: 1 }, "*": {} } });
  await expect(testWorkflow(workflow, { earlier, retry: true })).rejects.toThrow(
    'finished steps:\n  command "publish"',
  );
  const run = await testWorkflow(workflow, { earlier, retry: { yes: true }, exec: echo });
  expect(ran(run).slice(3)).toEqual(["test b", "publish"]);
});

describe("the `exec` scripts", () => {
  test("are values, functions and lists, by text or pattern", async () => {
    const workflow = flow(async (wf) => [
      ...(await commands("npm test", ["npm", "test"], "npm run\nlint", ["echo", "a b"])(wf)),
      (await wf.exec("cat", { cwd: "sub", env: { A: "1" }, input: "in" })).stdout,
    ]);
    const run = await testWorkflow(workflow, {
      exec: {
        "npm test": [{ stdout: "first" }, async () => ({ stdout: "second" })],
        "npm *": { stdout: "any" },
        "echo 'a b'": { stdout: "quoted" },
        cat: ({ cwd, env, input }) => ({ stdout: [cwd, env.A, input].join() }),
      },
    });
    expect(run.value).toEqual(["first", "second", "any", "quoted", `${run.cwd}/sub,1,in`]);
    expect(run.commands.at(-1)).toMatchObject({ purpose: "exec", cwd: "sub", exitCode: 0 });
  });

  test.each([
    [undefined, 'it has no script. Add `exec: { "make": { exitCode: 0, stdout: "" } }`'],
    [{ make: [] }, "its list in `exec` ran out after 0 entries"],
    [{ make: [{}, {}] }, 'The command "make", call 2: it never came'],
    [{ make: { ok: false } }, 'has no option "ok". It takes: exitCode, stdout, stderr.'],
    [{ make: () => Promise.reject(new Error("oops")) }, 'The command "make": oops'],
    [() => ({}), "`exec` holds scripts by name or pattern"],
  ])("fail the test, even if the workflow catches it: %o", async (exec, message) => {
    const workflow = flow((wf) => wf.exec("make").catch(() => "caught"));
    await expect(testWorkflow(workflow, { exec })).rejects.toThrow(message);
  });
});

test.each([
  [[""], "takes a command first"],
  [[[]], "takes a command first"],
  [[["git", "push", undefined]], 'Word 3 of the command "git" is undefined.'],
  [["git", ["push"]], "as one list"],
  [["a\0b"], "cannot hold a NUL"],
  [["ls", { shell: true }], 'no option "shell"'],
  [["ls", { cwd: { path: "a" } }], "For a worktree, give its `cwd`."],
  [["ls", { env: { A: "secret\0" } }], "A in the `env` of wf.exec must be a string"],
  [["ls", { env: { "A=secret": "" } }], "holds = or a NUL"],
  [["ls", { input: 1 }], "`input` of wf.exec must be a string"],
  [["ls", { timeout: 5000 }], "5000 is not a duration"],
  [["ls", { timeout: "0s" }], "is zero"],
  [["ls", { reject: "yes" }], "true or false"],
])("wf.exec refuses %j", async (given, message) => {
  const run = await testWorkflow(flow((wf) => wf.exec(...given)));
  expect(run.ending.reason).toContain(message);
  expect(run.ending.reason).not.toContain("secret");
  expect(run.commands).toEqual([]);
});
