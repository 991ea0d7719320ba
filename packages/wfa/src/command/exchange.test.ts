import { spawnSync } from "node:child_process";
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { gate, OK, run, script, test } from "../test-support/test-channel.ts";

/** A run in a process of its own, which takes requests and never answers. */
async function startStuckRun(root: string) {
  const library = new URL("../../dist/index.js", import.meta.url).href;
  const source = `
    import { openChannel } from ${JSON.stringify(library)};
    const serve = () => new Promise(() => console.log("taken"));
    const channel = openChannel({ ...${JSON.stringify({ root, script })}, serve, onRefused() {} });
    channel.setTurn("1");
    console.log(JSON.stringify(channel));
    process.stdin.resume();`;
  const child = run(process.execPath, ["--input-type=module", "--eval", source]);
  const lines = child.iterable();
  const { folder, launcher } = JSON.parse((await lines.next()).value);
  const kill = async () => {
    child.kill("SIGKILL");
    await child;
  };
  return { folder, launcher, kill, taken: () => lines.next() };
}

test("gives up on a killed run and says what became of the call, but outwaits a live one", async ({
  open,
  scratch,
}) => {
  const { passed, release } = gate();
  const live = open(() => passed.then(() => OK));
  const slow = live.wfa(["peers"]);
  await expect.poll(() => live.requests.length).toBe(1);

  const dead = await startStuckRun(join(scratch, "dead"));
  const taken = run(dead.launcher, ["result", "first"]);
  await dead.taken();
  await dead.kill();
  const withdrawn = await run(dead.launcher, ["result", "second"]);
  expect(withdrawn.exitCode).toBe(1);
  expect(withdrawn.stdout).toMatch(/^unreachable: .*no sign of life.*was not applied/);
  expect((await taken).stdout).toMatch(/^unreachable: .*may have been applied/);
  expect(readdirSync(dead.folder)).toEqual(["status"]);

  release();
  expect(await slow).toMatchObject({ exitCode: 0, stdout: "ok\n" });
});

test("gives up when the folder is removed, during a call or before it", async ({ scratch }) => {
  const dead = await startStuckRun(join(scratch, "dead"));
  const during = run(dead.launcher, ["peers"]);
  await dead.taken();
  await dead.kill();
  rmSync(dead.folder, { recursive: true });
  expect((await during).stdout).toMatch(/the run has ended.*may have been applied/);
  expect((await run(dead.launcher, ["peers"])).stdout).toMatch(/the run has ended.*not applied/);
});

const NAMESPACES = ["--user", "--map-root-user", "--pid", "--fork", "--net"];

test.runIf(spawnSync("unshare", [...NAMESPACES, "true"]).status === 0)(
  "works with pids and a network of its own",
  async ({ open }) => {
    const outcome = await run("unshare", [...NAMESPACES, open().channel.launcher, "peers"]);
    expect(outcome).toMatchObject({ exitCode: 0, stdout: "ok\n" });
  },
);
