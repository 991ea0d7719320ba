import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, onTestFinished, vi } from "vitest";
import { gate, OK, test } from "../test-support/test-channel.ts";

vi.mock("node:fs", async (importOriginal) => {
  const real = await importOriginal<typeof fs>();
  return { ...real, watch: vi.fn(real.watch) };
});

const peers = { turn: null, call: { command: "peers", json: false } };
const result = (text: string) => ({ turn: null, call: { command: "result", fields: [], text } });

function plant(folder: string, id: string, request: unknown) {
  fs.writeFileSync(join(folder, `${id}.request`), JSON.stringify(request));
}

describe("requests", () => {
  test("carry the turn that was under way", async ({ open }) => {
    const { channel, wfa, requests } = open();
    for (const turn of ["1", null, "2"]) {
      channel.setTurn(turn);
      await wfa(["peers"]);
    }
    expect(requests.map(({ turn }) => turn)).toEqual(["1", null, "2"]);
  });

  test("overlap, and each gets its own answer", async ({ open }) => {
    const { passed, release } = gate();
    const { channel, wfa, requests, refused } = open(async ({ call }) => {
      await passed;
      return { exit: 0, text: call.text };
    });
    const texts = Array.from({ length: 10 }, (_, n) => `call ${n}`);
    const calls = texts.map((text) => wfa(["result", text]));
    await expect.poll(() => requests.length).toBe(10);
    release();
    expect((await Promise.all(calls)).map(({ stdout }) => stdout)).toEqual(texts);
    expect([requests.length, refused]).toEqual([10, []]);
    expect(fs.readdirSync(channel.folder)).toEqual(["status"]);
  });

  test("are served in order, however many wait", async ({ open }) => {
    const { channel, requests } = open();
    const ids = Array.from({ length: 150 }, (_, n) => `${1000 + n}`);
    for (const id of ids) plant(channel.folder, id, result(id));
    await expect.poll(() => requests).toEqual(ids.map(result));
  });

  test("are never applied twice", async ({ open }) => {
    const { channel, requests, refused } = open();
    plant(channel.folder, "a", peers);
    await expect.poll(() => requests.length).toBe(1);
    plant(channel.folder, "a", peers);
    await expect.poll(() => refused).toEqual(['"a.request" repeats an earlier request']);
    expect(requests).toEqual([peers]);
  });

  test("are answered when serving fails", async ({ open }) => {
    const { exitCode, stdout } = await open(() => {
      throw new Error("disk full");
    }).wfa(["peers"]);
    expect(exitCode).toBe(1);
    expect(stdout).toMatch(/^internal-error: .*disk full/);
  });
});

describe("watching", () => {
  test("an idle channel runs no timer", ({ open }) => {
    vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
    onTestFinished(() => void vi.useRealTimers());
    const { channel } = open();
    const timers = [vi.getTimerCount()];
    for (const turn of ["1", null]) {
      channel.setTurn(turn);
      timers.push(vi.getTimerCount());
    }
    expect(timers).toEqual([0, 1, 0]);
  });

  test("the poll finds what the watch misses", async ({ open }) => {
    vi.mocked(fs.watch).mockReturnValueOnce({ on() {}, close() {} });
    const { channel, wfa } = open();
    channel.setTurn("1");
    expect((await wfa(["peers"])).stdout).toBe("ok\n");
  });

  test("with no watch to be had, the poll runs between turns too", async ({ open }) => {
    vi.mocked(fs.watch).mockImplementationOnce(() => {
      throw new Error("ENOSPC");
    });
    expect((await open().wfa(["peers"])).stdout).toBe("ok\n");
  });
});

describe("the folder is not trusted", () => {
  const json = (value: unknown) => (path: string) => fs.writeFileSync(path, JSON.stringify(value));

  test.for([
    ["a FIFO", "is not a regular file", (path) => execFileSync("mkfifo", [path])],
    ["a folder", "is not a regular file", (path) => fs.mkdirSync(`${path}/a`, { recursive: true })],
    ["a link", "is not a regular file", (path, outside) => fs.symlinkSync(outside, path)],
    ["9 MiB", "is too large", (path) => fs.writeFileSync(path, Buffer.alloc(9 * 2 ** 20))],
    ["half a request", "is not a request", (path) => fs.writeFileSync(path, '{"turn":')],
    ["null", "is not a request", json(null)],
    ["no turn", "is not a request", json({ call: peers.call })],
    ["an unknown command", "is not a request", json({ ...peers, call: { command: "toString" } })],
    ["an extra key", "is not a request", json({ ...peers, call: { ...peers.call, agent: "b" } })],
    [
      "a misshapen field",
      "is not a request",
      json({ ...peers, call: { command: "result", fields: [["a", 1]] } }),
    ],
  ])("%s is removed and reported", async ([, problem, make], { open, scratch }) => {
    const { channel, wfa, requests, refused } = open();
    const outside = join(scratch, "outside");
    json(result("outside"))(outside);
    make(join(channel.folder, "a.request"), outside);
    await wfa(["peers"]);
    expect(refused).toEqual([`"a.request" ${problem}`]);
    expect(requests).toEqual([peers]);
    expect(fs.readdirSync(channel.folder)).not.toContain("a.request");
    expect(fs.existsSync(outside)).toBe(true);
    fs.rmSync(join(channel.folder, "a.response"), { force: true });
  });

  test("a stray file goes, under a harmless name; a sandbox's mount point stays", async ({
    open,
  }) => {
    const { channel, refused } = open();
    fs.mkdirSync(join(channel.folder, ".git"));
    fs.writeFileSync(join(channel.folder, "\x1b[2Jnotes"), "");
    await expect.poll(() => refused).toEqual(['"?[2Jnotes" is not a request']);
    expect(fs.readdirSync(channel.folder)).toEqual([".git", "status"]);
  });

  test.for([
    ["a symbolic link", fs.symlinkSync],
    ["a hard link", fs.linkSync],
    ["a folder", (_, path) => fs.mkdirSync(path)],
  ])("nothing is written through %s", async ([, make], { open, scratch }) => {
    const outside = join(scratch, "outside");
    fs.writeFileSync(outside, "untouched");
    const { channel, wfa, requests } = open(async () => {
      if (requests.length === 1) make(outside, join(channel.folder, "a.response"));
      return OK;
    });
    fs.rmSync(join(channel.folder, "status"));
    make(outside, join(channel.folder, "status"));
    channel.setTurn("1");
    plant(channel.folder, "a", peers);
    await expect.poll(() => requests.length).toBe(1);
    await wfa(["peers"]);
    expect(requests[1].turn).toBe("1");
    expect(JSON.parse(fs.readFileSync(join(channel.folder, "a.response"), "utf8"))).toEqual(OK);
    expect(fs.readFileSync(outside, "utf8")).toBe("untouched");
    fs.rmSync(join(channel.folder, "a.response"));
  });

  test("a folder swapped for a link is made again", async ({ open, scratch }) => {
    const { channel, wfa } = open();
    const before = fs.readdirSync(scratch);
    fs.rmSync(channel.folder, { recursive: true });
    fs.symlinkSync(scratch, channel.folder);
    channel.setTurn(null);
    expect((await wfa(["peers"])).stdout).toBe("ok\n");
    expect(fs.readdirSync(scratch)).toEqual(before);
  });

  test("only the owner has access, and the launcher is alone and outside it", ({ open }) => {
    const { channel, root } = open();
    const paths = [".", ...fs.readdirSync(root, { recursive: true })];
    expect(paths.filter((path) => fs.statSync(join(root, path)).mode & 0o077)).toEqual([]);
    expect(fs.readdirSync(dirname(channel.launcher))).toEqual(["wfa"]);
    expect(channel.launcher.startsWith(channel.folder)).toBe(false);
  });
});

describe("close", () => {
  test("answers the call under way, refuses a later one, and leaves nothing", async ({ open }) => {
    const { passed, release } = gate();
    const { channel, root, wfa, requests } = open(() => passed.then(() => OK));
    const early = wfa(["peers"]);
    await expect.poll(() => requests.length).toBe(1);
    const closed = channel.close();
    expect((await wfa(["result", "late"])).stdout).toMatch(/^no-operation: .*not applied/);
    release();
    await closed;
    channel.setTurn("1");
    expect(await early).toMatchObject({ exitCode: 0, stdout: "ok\n" });
    expect(requests).toEqual([peers]);
    expect(fs.existsSync(root)).toBe(false);
  });

  test("lets the answer out when serving the call closes the channel", async ({ open }) => {
    const { channel, wfa } = open(async () => {
      void channel.close();
      return OK;
    });
    expect(await wfa(["result", "done"])).toMatchObject({ exitCode: 0, stdout: "ok\n" });
  });

  test("does not throw when the folder is already gone", async ({ open }) => {
    const { channel, root } = open();
    fs.rmSync(root, { recursive: true });
    await expect(channel.close()).resolves.toBeUndefined();
    expect(fs.existsSync(root)).toBe(false);
  });
});
