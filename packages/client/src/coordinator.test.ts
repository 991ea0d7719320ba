import { existsSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { announce, awfHome } from "./coordinator.ts";
import { cancel, follow, inbox, reply, runs, send } from "./index.ts";
import { scratchFolder, spawnAttempt, startRun } from "./test-support/project.ts";

const LONG = "long-".repeat(40);
const statuses = async (cwd: string) => (await runs({ cwd })).map(({ status }) => status);

it("puts awf's home where AWF_HOME says, or in the user's", () => {
  expect(awfHome({ HOME: "/home/x", AWF_HOME: "/srv/awf" })).toBe("/srv/awf");
  expect(awfHome({ HOME: "/home/x", AWF_HOME: "" })).toBe("/home/x/.awf");
});

it("names AWF_HOME when it cannot make its socket", async () => {
  const home = join(scratchFolder(), "file");
  writeFileSync(home, "");
  await expect(announce({ home, onPoke() {} })).rejects.toThrow("Set AWF_HOME");
});

describe.each([
  ["short", "h"],
  ["long", LONG],
])("under a %s home", (_, name) => {
  it("an attempt has an owner-only socket, and is poked by a message", async () => {
    const cwd = scratchFolder();
    const onPoke = vi.fn();
    const { process, close } = await announce({ home: join(cwd, name), onPoke });
    onTestFinished(close);
    expect(statSync(process.socket).mode & 0o777).toBe(0o600);
    expect(statSync(dirname(process.socket)).mode & 0o777).toBe(0o700);
    await startRun(cwd, "w/1", process);
    await send({ cwd, run: "1", agent: "scout", text: "hi" });
    await expect.poll(() => onPoke.mock.calls.length).toBe(1);
    await close();
    expect(readdirSync(dirname(process.socket))).toEqual([]);
  });

  it("a waiting reader sees a killed attempt end, and its question can be answered", async () => {
    const cwd = scratchFolder();
    const attempt = await spawnAttempt(join(cwd, name));
    await (await startRun(cwd, "w/1", attempt.process)).ask("which?");
    for await (const item of follow({ cwd })) {
      if (item.kind === "message") await attempt.kill();
      if (item.kind === "ended") break;
    }
    expect(existsSync(attempt.process.socket)).toBe(false);
    const receipt = await reply({ cwd, run: "1", agent: "scout", text: "that" });
    const next = expect.objectContaining({ action: "continue" });
    expect(receipt).toEqual({ ref: "w/1", id: "1.1", status: "interrupted", next });
    expect(await cancel({ cwd, run: "1" })).toMatchObject({ status: "cancelled" });
  });
});

describe("liveness", () => {
  it("records one end however many readers find the death", async () => {
    const cwd = scratchFolder();
    const attempt = await spawnAttempt(cwd);
    await startRun(cwd, "w/1", attempt.process);
    await attempt.kill();
    for (const items of await Promise.all([1, 2, 3, 4].map(() => inbox({ cwd })))) {
      expect(items).toMatchObject([{ kind: "route" }, { kind: "ended", outcome: "interrupted" }]);
    }
  });

  it("goes by the pid when the socket is deleted or masked", async () => {
    const cwd = scratchFolder();
    const attempt = await spawnAttempt(cwd);
    await startRun(cwd, "w/1", attempt.process);
    rmSync(attempt.process.socket);
    expect(await statuses(cwd)).toEqual(["running"]);
    writeFileSync(attempt.process.socket, "");
    expect(await statuses(cwd)).toEqual(["running"]);
    await attempt.kill();
    expect(await statuses(cwd)).toEqual(["interrupted"]);
    expect(existsSync(attempt.process.socket)).toBe(true);
  });

  it("takes a suspended attempt for alive", async () => {
    const cwd = scratchFolder();
    const attempt = await spawnAttempt(cwd);
    await startRun(cwd, "w/1", attempt.process);
    attempt.child.kill("SIGSTOP");
    const receipt = await send({ cwd, run: "1", agent: "scout", text: "hi" });
    expect(receipt.status).toBe("running");
  });

  it.runIf(process.platform === "linux")("is not fooled by a reused pid", async () => {
    const cwd = scratchFolder();
    const attempt = await spawnAttempt(cwd);
    await startRun(cwd, "w/1", { ...attempt.process, pid: process.pid });
    await attempt.kill();
    expect(await statuses(cwd)).toEqual(["interrupted"]);
  });

  it("knows its machine under another host name, and no other machine", async () => {
    const [cwd, otherHome] = [scratchFolder(), scratchFolder()];
    vi.stubEnv("AWF_HOME", cwd);
    onTestFinished(() => void vi.unstubAllEnvs());
    const attempts = await Promise.all([cwd, cwd, otherHome].map(spawnAttempt));
    for (const [n, attempt] of attempts.entries())
      await startRun(cwd, `w/${n}`, { ...attempt.process, host: "its-old-name" });
    expect(await statuses(cwd)).toEqual(["running", "running", "running"]);
    for (const attempt of attempts) await attempt.kill();
    expect(await statuses(cwd)).toEqual(["interrupted", "interrupted", "running"]);
  });

  it("does not judge what it cannot see", async () => {
    const cwd = scratchFolder();
    const attempt = await spawnAttempt(cwd);
    await attempt.kill();
    const hidden = { ...attempt.process, socket: join(cwd, "unseen.sock") };
    const sandboxed = { ...hidden, pidNamespace: "pid:[1]" };
    await startRun(cwd, "w/other-host", { ...attempt.process, host: "elsewhere" });
    await startRun(cwd, "w/other-pids", sandboxed);
    await startRun(cwd, "w/no-process");
    await startRun(cwd, "w/forbidden", hidden);
    const kill = vi.spyOn(process, "kill").mockImplementation(() => {
      throw Object.assign(new Error("not permitted"), { code: "EPERM" });
    });
    onTestFinished(() => kill.mockRestore());
    expect(await statuses(cwd)).toEqual(["running", "running", "running", "running"]);
    kill.mockRestore();
    expect(await statuses(cwd)).toEqual(["running", "running", "running", "interrupted"]);
  });
});
