import { chmod, readFile } from "node:fs/promises";
import { join } from "node:path";
import type { RunState } from "@awf/core";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratchFolder } from "../test-support/scratch-folder.ts";
import { KeepAwake } from "./keep-awake.ts";

const HOLDS = 'echo "held $1" >> "$LOG"; /bin/cat; echo released >> "$LOG"';
const REFUSES = 'echo "Access denied" >&2; exit 1';

/** Nothing but the stand-ins is on its `PATH`. */
async function withInhibitor(script: string, more = {}) {
  const source = `#!/bin/sh\n${script}\n`;
  const { dir } = await scratchFolder({ caffeinate: source, "systemd-inhibit": source, log: "" });
  for (const name of ["caffeinate", "systemd-inhibit"]) await chmod(join(dir, name), 0o700);
  const LOG = join(dir, "log");
  const warn = vi.fn();
  const awake = new KeepAwake({ PATH: dir, LOG, ...more }, warn);
  onTestFinished(() => awake.release());
  return { awake, warn, log: () => readFile(LOG, "utf8") };
}

function run(working: string[], asking: string[] = []) {
  const agents = new Map(working.map((key) => [key, { turn: "1" }]));
  const asked = new Map(asking.map((from) => [from, { from }]));
  return { agents, asked } as unknown as RunState;
}

test("one inhibitor lasts from turn to turn, and goes while the agent waits for a person", async () => {
  const { awake, warn, log } = await withInhibitor(HOLDS);
  awake.follow(run(["a"]));
  await expect.poll(log).toMatch(/^held (-i|--what=idle:sleep)\n$/);
  awake.follow(run([]));
  awake.follow(run(["a", "b"], ["a"]));
  awake.follow(run(["a"], ["a"]));
  await expect.poll(log).toMatch(/^held .*\nreleased\n$/);
  awake.follow(run(["a"]));
  await expect.poll(log).toMatch(/^held .*\nreleased\nheld .*\n$/);
  awake.release();
  await expect.poll(log).toMatch(/released\n$/);
  expect(warn).not.toHaveBeenCalled();
});

test.runIf(process.platform === "linux")(
  "a login that may not block sleep blocks idleness",
  async () => {
    const { awake, warn, log } = await withInhibitor(`[ $1 = --what=idle ] || exit 1; ${HOLDS}`);
    awake.follow(run(["a"]));
    await expect.poll(log).toBe("held --what=idle\n");
    awake.release();
    await expect.poll(log).toContain("released");
    expect(warn).not.toHaveBeenCalled();
  },
);

test("a refusal is told once, and not asked for again", async () => {
  const { awake, warn, log } = await withInhibitor(`echo asked >> "$LOG"; ${REFUSES}`);
  awake.follow(run(["a"]));
  await expect
    .poll(() => warn.mock.calls)
    .toEqual([[expect.stringMatching(/may sleep.*Access denied/)]]);
  const asked = await log();
  awake.release();
  awake.follow(run(["a"]));
  await untilAnotherHolds();
  expect(await log()).toBe(asked);
  expect(warn).toHaveBeenCalledOnce();
});

test("AWF_KEEP_AWAKE=0 starts nothing", async () => {
  const { awake, log } = await withInhibitor(HOLDS, { AWF_KEEP_AWAKE: "0" });
  awake.follow(run(["a"]));
  await untilAnotherHolds();
  expect(await log()).toBe("");
});

/** By then, an inhibitor that was asked for earlier would have started. */
async function untilAnotherHolds(): Promise<void> {
  const { awake, log } = await withInhibitor(HOLDS);
  awake.follow(run(["a"]));
  await expect.poll(log).toContain("held");
  awake.release();
  await expect.poll(log).toContain("released");
}
