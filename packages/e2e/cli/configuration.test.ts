import { expect, test } from "vitest";
import { scratchProject, workflowFile } from "../test-support/index.ts";

const opening = (runtime) =>
  workflowFile(`run: (wf) => wf.agents.open({ key: "a", runtime: ${JSON.stringify(runtime)} }),`);

test.each([
  [
    "{ harnesses: [{ name: 'mine' }] }",
    /`harnesses` in .*awf.config.ts must be a list of adapters/,
  ],
  ["{ stallTimeout: '2 hours' }", /`stallTimeout`.*2 hours/],
  ["{ runRoot: 7 }", /`runRoot` in .* must be the path of a folder/],
  ["{ runtimes: ['claude'] }", /`runtimes` in .* must/],
  ["{ runtimes: { fast: 'claude' } }", /`runtimes` in .* must/],
  ["{ oops", /did not load. Syntax error/],
])("the configuration %s is refused before a run starts", async (config, message) => {
  const project = await scratchProject({
    "flow.ts": opening("codex"),
    "awf.config.ts": `export default ${config};`,
  });
  const { code, stderr } = await project.awf(["run", "flow.ts"]);
  expect(stderr).toMatch(message);
  expect(code).toBe(2);
  expect(JSON.parse((await project.awf(["runs", "--json"])).stdout).runs).toEqual([]);
});

test.each([
  ["quick", /no runtime "quick". The choices are: claude, codex, pi, cursor, fast/],
  [{ alias: "fast", effort: "huge" }, /claude has no effort "huge". The choices are: low/],
  ["fast", /needs claude, which is not on PATH. Install it: npm/],
])("opening an agent on %j says what to do", async (runtime, message) => {
  const project = await scratchProject({
    "flow.ts": opening(runtime),
    "awf.config.ts": 'export default { runtimes: { fast: { harness: "claude" } } };',
  });
  const { code, stderr } = await project.awf(["run", "flow.ts"]);
  expect(stderr).toMatch(message);
  expect(code).toBe(1);
});
