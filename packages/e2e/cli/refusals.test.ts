import { expect, test } from "vitest";
import { type Files, jsonLines, scratchProject, workflowFile } from "../test-support/index.ts";

const FINE = workflowFile("run: () => 1,");
const OUR_STACK = /packages\/cli|node_modules|node:internal|\bjiti\b/;

test.each<[string, Files, string]>([
  ["a missing file", {}, "flow.ts does not exist"],
  ["a folder", { "flow.ts/x": "" }, "flow.ts is a folder"],
  ["a syntax error", { "flow.ts": "\n\nconst = 1;" }, "at flow.ts:3\n    3 | const = 1;"],
  [
    "a syntax error in an import",
    { "flow.ts": 'import "./lib.ts";', "lib.ts": "\nlet x: = 1;" },
    "at lib.ts:2",
  ],
  ["a missing import", { "flow.ts": '\nimport "./gone.ts";' }, "Cannot find module './gone.ts'"],
  ["no default export", { "flow.ts": "export const a = 1;" }, "has no default export"],
  ["another default export", { "flow.ts": "export default {};" }, "is not a workflow"],
  ["no run function", { "flow.ts": workflowFile("") }, "needs a function `run"],
  [
    "an id() that throws",
    { "flow.ts": workflowFile("id: (a) => a.b.c, run() {}") },
    "at flow.ts:4",
  ],
  [
    "an id() that leaves the folder",
    { "flow.ts": workflowFile('id: () => "../x", run() {}') },
    "cannot be a run id",
  ],
  ["an unwritable record", { "flow.ts": FINE, ".awf": "a file" }, "awf: unreachable:"],
  ["a damaged record", { "flow.ts": FINE, ".awf/runs/_record.db": "junk".repeat(2000) }, "damaged"],
])("%s refuses the run with one clear message", async (_name, files, message) => {
  const project = await scratchProject(files);
  const { code, stdout, stderr } = await project.awf(["run", "flow.ts"]);
  expect(stderr).toContain(message);
  expect(stderr.match(/^awf: /gm)).toHaveLength(1);
  expect(stderr).not.toMatch(OUR_STACK);
  expect({ code, stdout }).toEqual({ code: 2, stdout: "" });
});

test("a taken id is refused, in any letter case, and the first run's files stay", async () => {
  const project = await scratchProject({ "flow.ts": FINE });
  await project.awf(["run", "flow.ts", "--id", "r1"]);
  await project.write({ "flow.ts": workflowFile("run: () => 2,") });
  for (const id of ["r1", "R1"]) {
    const { code, stdout } = await project.awf(["run", "flow.ts", "--id", id, "--json"]);
    expect(code).toBe(2);
    expect(jsonLines(stdout)).toEqual([
      { v: 1, code: "taken", error: expect.stringContaining("--id") },
    ]);
  }
  expect(JSON.parse(await project.read(".awf/runs/flow/r1/output.json")).value).toBe(1);
});

test("a missing harness fails the run, and says what to install", async () => {
  const project = await scratchProject({
    "flow.ts": workflowFile(`async run(wf) {
      await wf.agents.open({ key: "a", runtime: "codex" });
    }`),
  });
  const { code, stderr } = await project.awf(["run", "flow.ts"], { env: { PATH: project.home } });
  expect(stderr).toMatch(/codex.*not on PATH.*Install/);
  expect(stderr).toContain("at flow.ts:5");
  expect(stderr).not.toMatch(OUR_STACK);
  expect(code).toBe(1);
});

test.each([
  ["inbox"],
  ["runs"],
  ["logs", "r"],
  ["cancel", "r"],
  ["reply", "r", "a", "x"],
  ["send", "r", "a", "x"],
])("%s exits 3 on a damaged record", async (...args) => {
  const project = await scratchProject({ ".awf/runs/_record.db": "junk".repeat(2000) });
  const { code, stdout, stderr } = await project.awf([...args, "--json"]);
  expect(jsonLines(stdout)).toEqual([{ v: 1, code: "unreachable", error: expect.any(String) }]);
  expect({ code, stderr }).toEqual({ code: 3, stderr: "" });
});

test.each([
  [["frobnicate"], 'no command "frobnicate"'],
  [["run"], "<file> is missing"],
  [["run", "flow.ts", "--ticket", "1"], "Put workflow flags after --"],
  [["run", "flow.ts", "--timeout", "5"], '--timeout "5" is not a duration'],
  [["inbox", "--wait", "soon"], '--wait "soon" is not a duration'],
  [["inbox", "--cwd", "nowhere"], "--cwd nowhere is not a folder"],
  [["reply", "r1", "a", "two", "words"], 'Unexpected argument "words"'],
])("the usage error of %j is one line of JSON with --json", async (args, message) => {
  const project = await scratchProject();
  const { code, stdout, stderr } = await project.awf([...args, "--json"]);
  expect(jsonLines(stdout)).toEqual([
    { v: 1, code: "usage", error: expect.stringContaining(message) },
  ]);
  expect({ code, stderr }).toEqual({ code: 2, stderr: "" });
});

test("an id that two workflows have is ambiguous, and one that none has is no run", async () => {
  const project = await scratchProject({ "a.ts": FINE, "b.ts": FINE.replace('"flow"', '"other"') });
  for (const file of ["a.ts", "b.ts"]) await project.awf(["run", file, "--id", "r1"]);
  const two = await project.awf(["runs", "r1", "--json"]);
  expect(JSON.parse(two.stdout)).toMatchObject({
    code: "ambiguous",
    choices: ["flow/r1", "other/r1"],
  });
  const none = await project.awf(["logs", "r2"]);
  expect(none.stderr).toMatch(/^awf: no-run: /);
  expect([two.code, none.code]).toEqual([1, 1]);
});

test("standard input that is no text, or too much, is refused by name", async () => {
  const project = await scratchProject();
  const send = async (input: Uint8Array) =>
    JSON.parse((await project.awf(["send", "r", "a", "--json"], { input })).stdout);
  expect((await send(Buffer.from([0x63, 0xe9]))).error).toContain("not valid UTF-8");
  expect((await send(Buffer.alloc(2 ** 21, "a"))).code).toBe("too-large");
});
