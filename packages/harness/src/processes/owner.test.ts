import { randomUUID } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { createProcessOwner, endProcessesOf, type SpawnerOptions } from "../index.ts";
import {
  collect,
  firstLine,
  isAlive,
  SCATTERED_TREE,
  watchdogsOf,
} from "../test-support/processes.ts";
import { scratchFolder } from "../test-support/scratch.ts";
import { ownerMark } from "./marks.ts";
import { sweep } from "./sweep.ts";

function setUp(options: Partial<SpawnerOptions> = {}, token: string = randomUUID()) {
  const cwd = scratchFolder();
  const channel = scratchFolder();
  const owner = createProcessOwner({ token, cleanUp: [channel] });
  onTestFinished(() => owner.endAll());
  const spawn = owner.spawner({ cwd, env: { PATH: process.env.PATH }, ...options });
  const sh = (script: string) => spawn("sh", ["-c", script]);
  async function scatter() {
    const child = spawn(process.execPath, SCATTERED_TREE);
    const pids: number[] = JSON.parse(await firstLine(child.lines));
    expect(pids.filter(isAlive)).toHaveLength(5);
    return { child, pids };
  }
  return { cwd, channel, token, owner, spawn, sh, scatter };
}

describe("input and output", () => {
  test("carries input, output, the exit code and the end of standard error", async () => {
    const child = setUp().sh("cat; seq 5000 >&2; exit 3");
    child.write("one\ntwo");
    child.closeInput();
    expect(await collect(child.lines)).toEqual(["one", "two"]);
    const { code, stderr } = await child.exited;
    expect([code, stderr.length, stderr.slice(-5)]).toEqual([3, 4096, "5000\n"]);
    expect(() => child.write("too late")).not.toThrow();
  });

  test("keeps all output for a reader that comes after the exit, or stops and goes on", async () => {
    const child = setUp().sh("seq 3000");
    await child.exited;
    expect(await firstLine(child.lines)).toBe("1");
    expect(await collect(child.lines)).toHaveLength(2999);
  });

  test("holds back a process whose output is not read", async () => {
    const transcript = join(scratchFolder(), "out");
    const flood = "seq -f %0100.0f 50000";
    const unread = setUp({ transcript }).sh(flood);
    expect(await firstLine(unread.lines)).toHaveLength(100);
    await collect(setUp().sh(flood).lines);
    expect(readFileSync(transcript).length).toBeLessThan(1_000_000);
    expect(await collect(unread.lines)).toHaveLength(49_999);
  });

  test("ends the lines at the exit, though a grandchild holds the pipe", async () => {
    const lines = await collect(setUp().sh("sleep 600 & echo $!").lines);
    expect(lines).toEqual([expect.stringMatching(/^\d+$/)]);
    await expect.poll(() => isAlive(Number(lines[0]))).toBe(false);
  });

  test("appends every line to the transcript, read or not", async () => {
    const transcript = join(scratchFolder(), "new", "agent.jsonl");
    const { sh } = setUp({ transcript });
    await sh(`echo '{"type":"new"}'; printf 'cut off'`).exited;
    await sh("echo second").exited;
    expect(readFileSync(transcript, "utf8")).toBe('{"type":"new"}\ncut off\nsecond\n');
  });

  test("warns once and goes on when the transcript cannot be written", async () => {
    const warn = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
    onTestFinished(() => warn.mockRestore());
    const child = setUp({ transcript: scratchFolder() }).sh("echo a; printf b");
    expect(await collect(child.lines)).toEqual(["a", "b"]);
    expect(warn).toHaveBeenCalledOnce();
  });
});

describe("starting", () => {
  test("drops the calling harness's markers and keeps logins", async () => {
    const env = { CLAUDECODE: "1", CODEX_THREAD_ID: "t", CLAUDE_CODE_OAUTH_TOKEN: "x", OLD: "1" };
    const child = setUp({ env }).spawn("/usr/bin/env", [], { env: { OLD: undefined, NEW: "2" } });
    const variables = (await collect(child.lines)).filter((line) => !line.startsWith("AWF_TREE_"));
    expect(variables).toEqual(["CLAUDE_CODE_OAUTH_TOKEN=x", "NEW=2"]);
  });

  test.each([
    ["no-such-command", {}, "ENOENT"],
    ["sh", { cwd: "/no/such/folder" }, "the folder /no/such/folder does not exist"],
    ["sh\0", {}, "null bytes"],
  ])("%j with %j has exited, and says why", async (command, options, reason) => {
    const child = setUp(options).spawn(command, []);
    expect(await collect(child.lines)).toEqual([]);
    expect(await child.exited).toMatchObject({
      code: null,
      stderr: expect.stringContaining(reason),
    });
  });
});

describe("ending", () => {
  test("end() takes one whole tree and leaves the other", async () => {
    const { scatter } = setUp();
    const [first, second] = await Promise.all([scatter(), scatter()]);
    await first.child.end();
    expect(first.pids.filter(isAlive)).toEqual([]);
    expect(second.pids.filter(isAlive)).toEqual(second.pids);
  });

  test("sends one TERM, then KILL", async () => {
    const child = setUp().sh("trap 'echo term' TERM; echo ready; while :; do read x; done");
    await firstLine(child.lines);
    await child.end();
    expect(await collect(child.lines)).toEqual(["term"]);
    expect((await child.exited).signal).toBe("SIGKILL");
  });

  test("the watchdog runs from the first spawn until endAll(), which is final", async () => {
    const { owner, channel, scatter, sh } = setUp();
    expect(watchdogsOf(process.pid)).toEqual([]);
    const trees = await Promise.all([scatter(), scatter()]);
    expect(watchdogsOf(process.pid)).toHaveLength(1);
    await owner.endAll();
    expect(trees.flatMap(({ pids }) => pids).filter(isAlive)).toEqual([]);
    expect(watchdogsOf(process.pid)).toEqual([]);
    expect(existsSync(channel)).toBe(false);
    expect((await sh("true").exited).stderr).toContain("its attempt has ended");
  });

  test("endProcessesOf() tells a token from one that starts the same", async () => {
    const token = randomUUID();
    const first = await setUp({}, `${token} 1`).scatter();
    const tenth = await setUp({}, `${token} 10`).scatter();
    await endProcessesOf(`${token} 1`);
    expect(first.pids.filter(isAlive)).toEqual([]);
    expect(tenth.pids.filter(isAlive)).toEqual(tenth.pids);
  });

  test("finds the same tree through ps, as macOS must", async () => {
    const { token, scatter } = setUp();
    const { pids } = await scatter();
    expect(await sweep(ownerMark(token), [], "ps")).toBe(true);
    expect(pids.filter(isAlive)).toEqual([]);
  });
});
