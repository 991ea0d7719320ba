import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { isAlive } from "../test-support/processes.ts";
import { scratchFolder } from "../test-support/scratch.ts";
import { CommandOwner } from "./command-owner.ts";

function owning() {
  const token = randomUUID();
  const owner = new CommandOwner(token);
  onTestFinished(() => owner.endAll());
  const cwd = scratchFolder();
  const { signal } = new AbortController();
  const shell = (line: string, more = {}) =>
    owner.run({ command: "sh", args: ["-c", line], env: process.env, cwd, signal, ...more });
  return { token, owner, cwd, signal, shell };
}

async function sleeper(env: NodeJS.ProcessEnv) {
  const child = spawn("sleep", ["600"], { env });
  onTestFinished(() => void child.kill());
  await once(child, "spawn");
  return Number(child.pid);
}

test("without `lingersUntil`, what a command leaves behind ends with it", async () => {
  const { stdout } = await owning().shell("sleep 600 & echo $!");
  expect(stdout).toMatch(/^\d+\n$/);
  expect(isAlive(Number(stdout))).toBe(false);
});

test.each(["endAll", "endThoseOf"])(
  "%s ends marked processes, and spares their group",
  async (way) => {
    const { token, owner, signal, shell } = owning();
    const { stdout } = await shell("sleep 600 & echo $!", { lingersUntil: signal });
    const pids = [
      Number(stdout),
      await sleeper(owner.marked(process.env)),
      await sleeper(process.env),
    ];
    expect(pids.map(isAlive)).toEqual([true, true, true]);
    await (way === "endAll" ? owner.endAll() : CommandOwner.endThoseOf(token));
    expect(pids.map(isAlive)).toEqual([false, false, true]);
  },
);

test("a file that cannot be written does not fail the command", async () => {
  const { cwd, shell } = owning();
  writeFileSync(join(cwd, "taken"), "");
  expect(await shell("echo hi", { file: join(cwd, "taken", "out.log") })).toMatchObject({
    exitCode: 0,
    stdout: "hi\n",
    unsaved: expect.stringContaining("taken"),
  });
});
