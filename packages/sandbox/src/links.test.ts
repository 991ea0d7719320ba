import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, onTestFinished, test } from "vitest";
import { scratchSandbox, WHY_NO_SANDBOX, writing } from "./test-support/scratch-sandbox.ts";

beforeEach(({ skip }) => skip(WHY_NO_SANDBOX !== undefined, WHY_NO_SANDBOX));

function tempFolder(): string {
  const folder = realpathSync(mkdtempSync("/tmp/awf-links-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

test("a program starts behind any links, as does its interpreter, and nothing beside them shows", async () => {
  const temp = tempFolder();
  const box = scratchSandbox({
    "../apps/v1/tool/main": `#!/usr/bin/env lang\ncat "$(dirname "$(realpath "$0")")/data"`,
    "../apps/v1/tool/data": "started\n",
    "../apps/v1/private": "secret\n",
    "../hops/private": "secret\n",
    "../launchers/start": `#!/bin/sh\nexec ${temp}/main`,
  });
  await box.outside(`cd; mkdir -p real-bin apps/v1/deep empty languages; echo secret > ${temp}/private
    chmod +x apps/v1/tool/main launchers/start; cp /bin/sh languages/sh
    ln -s real-bin bin
    ln -s ../hops/second real-bin/tool; ln -s ${temp}/third hops/second
    ln -s ~/empty/../launchers/start ${temp}/third
    ln -s apps/v1/deep current; ln -s ~/current/../tool/main ${temp}/main
    ln -s ${temp}/lang real-bin/lang; ln -s ~/languages/sh ${temp}/lang`);
  const env = { ...box.env, PATH: `${box.home}/bin:${box.env.PATH}` };
  const beside = `cat ${temp}/private ${box.home}/hops/private ${box.home}/apps/v1/private`;
  const script = `tool; ${beside}; ${writing("../hops/second", "../bin/new", "../current/new")}`;

  const program = join(box.home, "bin", "tool");
  expect(await box.inside(script, { env, program })).toEqual(["started"]);
});

test("a linked folder is granted under the name that was given, with no more rights", async () => {
  const temp = tempFolder();
  const box = scratchSandbox({ "../disk/notes/a": "noted\n", "../disk/private": "secret\n" });
  await box.outside(`cd; mkdir -p disk/out disk/channel disk/skill; echo taught > disk/skill/a
    ln -s ~/disk ${temp}/disk; ln -s ${temp}/disk/notes notes; ln -s disk/out out; ln -s ~ ${temp}/home`);
  const cwd = box.cwd.replace(box.home, `${temp}/home`);
  const grant = { read: [`${box.home}/notes`], write: ["~/out"] };
  const start = { read: [`${temp}/disk/skill`], write: [`${temp}/disk/channel`] };
  const script = `cd "${cwd}" && cat ../notes/a ${temp}/disk/skill/a ${temp}/disk/private
    ${writing("../out/a", `${temp}/disk/channel/a`, "../notes/b", `${temp}/disk/b`, "b")}`;

  expect(await box.inside(script, { cwd, grant }, start)).toEqual([
    "noted",
    "taught",
    "../out/a",
    `${temp}/disk/channel/a`,
  ]);
  expect(await box.outside("cat ~/disk/out/a ~/disk/channel/a")).toEqual(["x", "x"]);
});

test("a program that lies loose in the temp folder does not open the rest of it", async () => {
  const temp = tempFolder();
  const box = scratchSandbox();
  await box.outside(`cp /bin/echo ${temp}; echo secret > ${temp}/private`);
  const options = { env: { ...box.env, TMPDIR: temp }, program: `${temp}/echo` };

  expect(await box.inside(`cat ${temp}/private; ${temp}/echo hi`, options)).toEqual(["hi"]);
});

test("a link to the program that the agent could replace is refused", async () => {
  const box = scratchSandbox();
  await box.outside('mkdir ~/bin; ln -s /bin/sh hop; ln -s "$PWD/hop" ~/bin/tool');
  const program = join(box.home, "bin", "tool");

  await expect(box.open({ program })).rejects.toThrow("hop is a symbolic link");
  await expect(box.open({ program, grant: {} })).resolves.toBeDefined();
});
