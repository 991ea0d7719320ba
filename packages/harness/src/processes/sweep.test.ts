import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { expect, onTestFinished, test } from "vitest";
import { isAlive } from "../test-support/processes.ts";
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
