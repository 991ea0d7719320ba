import { mkdirSync, mkdtempSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { answer } from "@awf/testing";
import { expect, onTestFinished, test } from "vitest";
import { flow, open, result } from "../test-support/flows.ts";

const opening = (spec) =>
  flow(async (wf) => void (await wf.agents.open({ key: "a", runtime: "codex", ...spec })));

test.each([
  [[], "maps each server's name to"],
  [{ "my server": { command: "x" } }, '"my server" cannot be the name of an MCP server'],
  [{ a__b: { command: "x" } }, '"a__b" cannot be the name'],
  [{ db: "db-mcp" }, "db of a must be { command, args?, env? } or { url, headers? }"],
  [{ db: { command: "x", url: "http://db.test" } }, "db of a must be"],
  [{ db: { command: " " } }, "needs a `command`"],
  [{ db: { command: "x", args: "hunter2" } }, "takes `args` as a list of strings"],
  [{ db: { command: "x", env: { KEY: undefined } } }, "no text for KEY in its `env`. Set the"],
  [{ db: { command: "x", headers: {} } }, 'has no option "headers"'],
  [{ db: { url: "db.test/hunter2" } }, "starts with http:// or https://"],
  [
    { db: { url: "https://db.test", headers: { Key: "hunter2\n" } } },
    "line break in its header Key",
  ],
])("`mcp` %j is refused, with no value repeated", async (mcp, words) => {
  const { ending } = await opening({ mcp });
  expect(ending.reason).toContain(words);
  expect(ending.reason).not.toContain("hunter2");
});

test.each([[{ path: "review" }], [[{}]]])("`skills` %j is refused", async (skills) => {
  expect((await opening({ skills })).ending.reason).toContain("The `skills` of a are a list");
});

test.each([{ read: "docs" }, { allow: [true] }])(
  "`permissions` %j is refused",
  async (permissions) => {
    expect((await opening({ permissions })).ending.reason).toContain(
      "read: [path], network, allow",
    );
  },
);

function folderWith(...names) {
  const folder = mkdtempSync(join(tmpdir(), "awf-files-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const name of names) writeFileSync(join(folder, name), "");
  return folder;
}

test.each([
  [["gone.png"], "gone.png: there is no such file"],
  [["logs"], "logs: it is not a regular file"],
  [["huge.log"], "huge.log: it is over the limit of 100 MiB"],
  [Array(21).fill("small.log"), "has 21 files, and the limit is 20"],
  ["small.log", "are a list of paths"],
])("`files` %# is refused before the turn", async (names, words) => {
  const folder = folderWith("small.log", "huge.log");
  mkdirSync(join(folder, "logs"));
  truncateSync(join(folder, "huge.log"), 100 * 2 ** 20 + 1);
  const files = Array.isArray(names) ? names.map((name) => join(folder, name)) : names;
  const run = await flow(async (wf) => result((await open(wf, "a"))[0], { files }));
  expect(run.ending.reason).toContain(words);
  expect(run.turnsOf("a")).toEqual([]);
});

test("a finished turn is replayed though its file has gone, and not if it names another", async () => {
  const folder = folderWith("first.log", "second.log");
  const attaching = (name) => async (wf) => {
    const value = await result((await open(wf, "a"))[0], { files: [join(folder, name)] });
    return wf.stop(value);
  };
  const agents = { a: answer(({ prompt }) => /\w+\.log/.exec(prompt)[0]) };
  const earlier = await flow(attaching("first.log"), { agents });
  rmSync(join(folder, "first.log"));

  const same = await flow(attaching("first.log"), { earlier, agents });
  expect([same.ending.reason, same.turnsOf("a")]).toEqual(["first.log", []]);
  expect((await flow(attaching("second.log"), { earlier: same, agents })).ending.reason).toBe(
    "second.log",
  );
});
