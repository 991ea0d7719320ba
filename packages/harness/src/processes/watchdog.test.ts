import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { endProcessesOf, readLines } from "../index.ts";
import { bundled } from "../test-support/bundle.ts";
import { firstLine, isAlive, SCATTERED_TREE, watchdogsOf } from "../test-support/processes.ts";
import { scratchFolder } from "../test-support/scratch.ts";

const bundle = bundled("owning-process.ts");

/** The arguments for node that make it own `command`. */
function owning(command: string[]) {
  const token = randomUUID();
  const channel = join(scratchFolder(), "claude's $channel");
  mkdirSync(channel);
  onTestFinished(() => endProcessesOf(token));
  return { token, channel, args: [bundle, token, channel, ...command] };
}

async function start(args: string[]) {
  const awf = spawn(process.execPath, args, { detached: true });
  onTestFinished(() => void awf.kill("SIGKILL"));
  const pids: number[] = JSON.parse(await firstLine(readLines(awf.stdout)));
  expect(pids.filter(isAlive)).toHaveLength(5);
  const [watchdog] = watchdogsOf(awf.pid);
  return { awf, pid: Number(awf.pid), pids, watchdog };
}

const tree = [process.execPath, ...SCATTERED_TREE];

test.each([
  ["awf", 1],
  ["awf's process group", -1],
])("kill -9 of %s leaves no process and no channel", async (_, sign) => {
  const { args, channel } = owning(tree);
  const { pid, pids, watchdog } = await start(args);
  expect(watchdog.command).not.toContain("claude");
  process.kill(sign * pid, "SIGKILL");
  await expect.poll(() => isAlive(watchdog.pid)).toBe(false);
  expect(pids.filter(isAlive)).toEqual([]);
  expect(existsSync(channel)).toBe(false);
});

test("does not keep awf alive", async () => {
  const { args, channel } = owning(["true"]);
  expect(await once(spawn(process.execPath, args), "exit")).toEqual([0, null]);
  await expect.poll(() => existsSync(channel)).toBe(false);
});

test("a later attempt ends what outlived both awf and its watchdog", async () => {
  const { args, token } = owning(tree);
  const { awf, pids, watchdog } = await start(args);
  process.kill(watchdog.pid, "SIGKILL");
  awf.kill("SIGKILL");
  await once(awf, "exit");
  expect(pids.filter(isAlive)).toEqual(pids);
  await endProcessesOf(token);
  expect(pids.filter(isAlive)).toEqual([]);
});

test("a run inside a run goes with the outer one, and still cleans up", async () => {
  const inner = owning(tree);
  const { awf, pids } = await start(owning([process.execPath, ...inner.args]).args);
  awf.kill("SIGKILL");
  await expect.poll(() => pids.filter(isAlive)).toEqual([]);
  await expect.poll(() => existsSync(inner.channel)).toBe(false);
});

test("ending an inner run leaves the outer one", async () => {
  const inner = owning(tree);
  const outer = owning(["sh", "-c", '"$@"; sleep 600', "sh", process.execPath, ...inner.args]);
  const { pid, pids } = await start(outer.args);
  await endProcessesOf(inner.token);
  expect(pids.filter(isAlive)).toEqual([]);
  expect(isAlive(pid)).toBe(true);
});
