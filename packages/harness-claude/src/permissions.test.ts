import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { callTool, type Reply, say, shell } from "@awf/scripted-model";
import { expect, test } from "vitest";
import { runTurn, scratchClaude } from "./test-support/scratch-claude.ts";

/** `attempt` has the model make one call, and gives what the model then reads. */
async function setUp() {
  let call: Reply;
  const scratch = await scratchClaude(({ step }) => (step === 0 ? call : say("done")));
  const session = await scratch.open();
  async function attempt(reply: Reply) {
    call = reply;
    expect((await runTurn(session, "try")).ending).toEqual({ kind: "completed" });
    return scratch.model.requests.at(-1)?.toolResults[0];
  }
  return { ...scratch, attempt };
}

test("runs wfa with a JSON heredoc", async () => {
  const { attempt, install, channel } = await setUp();
  install("wfa", `cat > ${channel}/request`);
  const json = '{"cause": "$(disk) `full`", "ids": [{"a": 1}, {"b": "it\'s"}]}';
  await attempt(shell(`wfa result <<'EOF'\n${json}\nEOF`));
  expect(readFileSync(join(channel, "request"), "utf8")).toBe(`${json}\n`);
});

test("edits inside the folder, and is told why not outside it", async () => {
  const { attempt, cwd, root, home } = await setUp();
  await attempt(callTool("Write", { file_path: join(cwd, "in.txt"), content: "in" }));
  expect(readFileSync(join(cwd, "in.txt"), "utf8")).toBe("in");

  const outside = join(root, "out.txt");
  const told = await attempt(callTool("Write", { file_path: outside, content: "out" }));
  expect(told).toContain("Write needs approval, and nobody is here");
  for (const path of [outside, join(cwd, ".claude"), join(home, ".claude", "settings.json")]) {
    expect(existsSync(path)).toBe(false);
  }
});

test("a question is told that nobody answered", async () => {
  const { attempt, model } = await setUp();
  const options = ["red", "blue"].map((label) => ({ label, description: label }));
  const questions = [{ question: "Colour?", header: "Colour", multiSelect: false, options }];
  expect(await attempt(callTool("AskUserQuestion", { questions }))).toMatch(/did not answer/);
  expect(model.requests[0].tools).not.toContain("EnterPlanMode");
});
