import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test } from "vitest";
import { firstLine, isAlive } from "../test-support/processes.ts";
import { markVariable, ownerMark } from "./marks.ts";
import { type Listing, marksInUse, sweepNarrowly } from "./sweep.ts";

const LISTINGS: Listing[] = process.platform === "linux" ? ["proc", "ps"] : ["ps"];

test.each(LISTINGS)("a narrow sweep through %s spares the rest of the group", async (listing) => {
  const token = randomUUID();
  const start = (mark: string) => {
    const env = { PATH: process.env.PATH, [markVariable(token)]: mark };
    const child = spawn("sleep", ["600"], { env, stdio: "ignore" });
    onTestFinished(() => void child.kill("SIGKILL"));
    return child.pid as number;
  };
  const pids = [start("aa"), start("bb")];
  const owner = ownerMark(token);
  expect([...(await marksInUse(owner, listing))].sort()).toEqual(["aa", "bb"]);
  expect(await sweepNarrowly(`${owner}aa`, listing)).toBe(true);
  expect(pids.map(isAlive)).toEqual([false, true]);
});

test.each(LISTINGS)(
  "a sweep through %s is done with a zombie that nobody reaps",
  async (listing) => {
    const token = randomUUID();
    // The shell becomes a `sleep`, which never waits for its child.
    const script = `${markVariable(token)}=aa sleep 600 & echo $!; exec sleep 600`;
    const parent = spawn("sh", ["-c", script], { stdio: ["ignore", "pipe", "ignore"] });
    onTestFinished(() => void parent.kill("SIGKILL"));
    const child = Number(await firstLine(createInterface(parent.stdout)));
    await expect.poll(() => marksInUse(ownerMark(token), listing)).toContain("aa");
    expect(await sweepNarrowly(ownerMark(token), listing)).toBe(true);
    expect([child, parent.pid as number].map(isAlive)).toEqual([false, true]);
  },
);
