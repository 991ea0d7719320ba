import { describe, expect, test } from "vitest";
import { jsonLines, scratchProject, workflowFile } from "../test-support/index.ts";
import { ASK, asking } from "../test-support/waiting-runs.ts";

const FILES = {
  ...asking(),
  "awf.config.ts": "export default {};",
  "done.ts": workflowFile("run: async (wf) => (await wf.worktree('w')).branch"),
};

/** `keep` saves a command's output and exit code off the disk. `fill` leaves no byte free. */
const PRELUDE = `set -u
  out=$PWD; cp *.ts disk; cd disk; mkdir home tmp
  export HOME=$PWD/home AWF_HOME=$PWD/home/.awf TMPDIR=$PWD/tmp
  keep() { local name=$1; shift; "$@" > $out/$name 2>&1; echo $? > $out/$name.code; }
  fill() { cat /dev/zero >> filler 2> /dev/null; }
  commit() { git init -q; git add "$@"; git -c user.name=t -c user.email=t@t.test commit -qm t; }`;

/** Runs a script with the project, awf's home and the temporary folder on a small disk of its own. */
async function onSmallDisk(script: string) {
  const project = await scratchProject({ ...FILES, "script.sh": `${PRELUDE}\n${script}` });
  const mount = `mkdir disk; exec bwrap --die-with-parent --unshare-pid --dev-bind / / --proc /proc --size 16777216 --tmpfs $PWD/disk`;
  const { code, stderr } = await project.shell(`${mount} bash script.sh`);
  expect(code, stderr).toBe(0);
  return async (name: string) => ({
    code: Number(await project.read(`${name}.code`)),
    text: await project.read(name),
  });
}

describe.runIf(process.platform === "linux")("on a full disk", () => {
  test("the inbox is read, a reply says how to make room, and awf prune makes it", async () => {
    const kept = await onSmallDisk(`
      head -c 1000000 /dev/urandom > large; commit done.ts large
      awf run done.ts --id old; awf ${ASK.join(" ")} --park
      # The configuration has to be run again, with no room for a cache.
      echo "// Edited." >> awf.config.ts; fill
      keep inbox awf inbox --open --json
      keep refused awf reply r1 a Yes.
      keep prune awf prune --older-than 0s
      keep reply awf reply r1 a Yes.
      keep logs awf logs r1 --follow`);

    expect(jsonLines((await kept("inbox")).text)).toMatchObject([{ text: "Ship?" }]);
    expect((await kept("refused")).text).toMatch(/disk is full\. Delete .*`awf prune`/s);
    expect(await kept("prune")).toEqual({
      code: 0,
      text: "✓ removed flow/old (completed)\n· kept flow/r1: it is parked\n",
    });
    expect((await kept("reply")).code).toBe(0);
    expect((await kept("logs")).text).toContain("flow/r1 completed");
  });

  test("awf prune says when it cannot make room, and a waiting reader locks nobody out", async () => {
    const kept = await onSmallDisk(`
      commit done.ts; awf run done.ts --id old; git worktree remove .awf/worktrees/flow/old/w
      rm -r .awf/runs/flow; fill
      keep stuck awf prune --older-than 0s
      # The reader's first try to open the record leaves this file behind.
      shm=.awf/runs/_record.db-shm; rm -f $shm
      keep heard awf inbox --open --wait 2m &
      until [ -e $shm ]; do sleep 0.05; done
      keep runs awf runs; rm filler
      awf ${ASK.join(" ")} --park; wait
      keep prune awf prune --older-than 0s`);

    const stuck = await kept("stuck");
    expect(stuck.code).not.toBe(0);
    expect(stuck.text).toMatch(/is full.*Delete a few megabytes.*`awf prune` again/s);
    expect((await kept("runs")).text).toContain("flow/old");
    expect((await kept("heard")).text).toContain("Ship?");
    expect((await kept("prune")).text).toContain("removed flow/old");
  });
});
