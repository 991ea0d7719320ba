import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Answer, Permissions, TurnEvent } from "@awf/harness";
import { callTool, type Reply, say, shell } from "@awf/scripted-model";
import { expect, onTestFinished, test } from "vitest";
import { runTurn, scratchClaude } from "./test-support/scratch-claude.ts";

/** `attempt` has the model make one call, and gives what the model then reads. */
async function setUp(userSettings?: object, permissions?: Permissions) {
  let call: Reply;
  const scratch = await scratchClaude(({ step }) => (step === 0 ? call : say("done")));
  if (userSettings) {
    mkdirSync(join(scratch.home, ".claude"));
    writeFileSync(join(scratch.home, ".claude", "settings.json"), JSON.stringify(userSettings));
  }
  const session = await scratch.open(permissions && { permissions });
  const asked: TurnEvent[] = [];
  async function attempt(reply: Reply, answer: Answer = { kind: "decline", message: "No." }) {
    call = reply;
    const { ending } = await runTurn(session, "try", undefined, async (event) => {
      if (!("id" in event)) return;
      asked.push(event);
      expect(await session.answer?.(event.id, answer)).toBe(true);
      expect(await session.answer?.(event.id, answer)).toBe(false);
    });
    expect(ending).toEqual({ kind: "completed" });
    return scratch.model.requests.at(-1)?.toolResults[0];
  }
  return { ...scratch, attempt, asked };
}

test("runs wfa with a JSON heredoc", async () => {
  const { attempt, install, channel } = await setUp();
  install("wfa", `cat > ${channel}/request`);
  const json = '{"cause": "$(disk) `full`", "ids": [{"a": 1}, {"b": "it\'s"}]}';
  await attempt(shell(`wfa result <<'EOF'\n${json}\nEOF`));
  expect(readFileSync(join(channel, "request"), "utf8")).toBe(`${json}\n`);
});

test("edits inside the folder unasked, and outside it only when allowed", async () => {
  const { attempt, cwd, root, home, asked } = await setUp();
  await attempt(callTool("Write", { file_path: join(cwd, "in.txt"), content: "in" }));
  expect(readFileSync(join(cwd, "in.txt"), "utf8")).toBe("in");
  expect(asked).toEqual([]);

  const outside = join(root, "out.txt");
  const write = callTool("Write", { file_path: outside, content: "out" });
  expect(await attempt(write, { kind: "decline", message: "Not today." })).toContain("Not today.");
  expect(await attempt(write, { kind: "answers", answers: ["yes"] })).toContain("not allowed");
  expect(existsSync(outside)).toBe(false);

  await attempt(callTool("Write", { content: "out", file_path: outside }), { kind: "allow" });
  expect(readFileSync(outside, "utf8")).toBe("out");
  const text = JSON.stringify({ content: "out", file_path: outside });
  expect(asked).toMatchObject(Array(3).fill({ kind: "permission", tool: "Write", text }));
  for (const path of [join(cwd, ".claude"), join(home, ".claude", "settings.json")]) {
    expect(existsSync(path)).toBe(false);
  }
});

test("reads more folders without writing them, and uses an allowed tool unasked", async () => {
  const shelf = realpathSync(mkdtempSync(join(tmpdir(), "awf-shelf-")));
  onTestFinished(() => rmSync(shelf, { recursive: true }));
  const [read, other] = [join(shelf, "made [later]"), join(shelf, "other.txt")];
  const workspace = { level: "workspace", write: [], network: false } as const;
  const { attempt, asked } = await setUp(undefined, {
    ...workspace,
    read: [read],
    allow: ["Write"],
  });
  const file_path = join(read, "a.txt");
  mkdirSync(read);
  for (const file of [file_path, other]) writeFileSync(file, "on-the-shelf");

  expect(await attempt(callTool("Read", { file_path }))).toContain("on-the-shelf");
  await attempt(callTool("Write", { file_path: join(shelf, "new.txt"), content: "new" }));
  expect(readFileSync(join(shelf, "new.txt"), "utf8")).toBe("new");
  expect(asked).toEqual([]);

  await attempt(callTool("Edit", { file_path, old_string: "on", new_string: "off" }));
  expect(await attempt(callTool("Read", { file_path: other }))).not.toContain("on-the-shelf");
  expect(asked).toMatchObject([{ tool: "Edit" }, { tool: "Read" }]);
  expect(readFileSync(file_path, "utf8")).toBe("on-the-shelf");
});

test("a monitor runs a command unasked, but asks before it opens a WebSocket", async () => {
  const { attempt, asked, model } = await setUp();
  const watch = { description: "Watch", timeout_ms: 1000 };
  await attempt(callTool("Monitor", { ...watch, ws: { url: model.url.replace("http", "ws") } }));
  expect(await attempt(callTool("Monitor", { ...watch, command: "sleep 60" }))).toContain(
    "started",
  );
  expect(asked).toMatchObject([{ tool: "Monitor", text: expect.stringContaining("ws://") }]);
});

test("a command that the user's rules ask about reads the same under another caption", async () => {
  const settings = { permissions: { ask: ["Bash(touch *)"] } };
  const { attempt, asked, cwd } = await setUp(settings);
  const touch = (description: string) => callTool("Bash", { command: "touch x", description });
  await attempt(touch("Make x"), { kind: "decline", message: "No." });
  expect(existsSync(join(cwd, "x"))).toBe(false);
  await attempt(touch("Try again"), { kind: "allow" });
  expect(existsSync(join(cwd, "x"))).toBe(true);
  expect(asked).toMatchObject(Array(2).fill({ tool: "Bash", text: "touch x" }));
});

const options = ["red", "blue"].map((label) => ({ label, description: label }));
const ASK = callTool("AskUserQuestion", {
  questions: [
    { question: "Walls?", header: "Walls", multiSelect: false, options },
    { question: "Doors?", header: "Doors", multiSelect: true, options },
  ],
});

test("the model reads each answer as it was given, or that there was none", async () => {
  const { attempt, asked, model } = await setUp();
  const told = (...answers: (string | null)[]) => attempt(ASK, { kind: "answers", answers });

  expect(await told('a "warm"\ngrey', "red, blue")).toContain(
    '"Walls?"="a "warm"\ngrey", "Doors?"="red, blue"',
  );
  expect(await told(null, "teal")).toMatch(/"Walls\?"="\(Nobody answered.*"Doors\?"="teal"/);
  expect(await told(null, null)).toContain("did not answer");
  expect(await attempt(ASK, { kind: "decline", message: "End your turn." })).toContain(
    "End your turn.",
  );
  expect(asked[0]).toMatchObject({
    questions: [
      { text: "Walls?", options: ["red", "blue"] },
      { text: "Doors? (one or more, separated by commas)", options: ["red", "blue"] },
    ],
  });
  expect(model.requests[0].tools).not.toContain("EnterPlanMode");
});

test("an interrupt ends a turn with a question up, and the answer is then too late", async () => {
  const session = await (await scratchClaude(() => ASK)).open();
  const stop = new AbortController();
  const taken: unknown[] = [];
  const { ending } = await runTurn(session, "try", stop.signal, async (event) => {
    if (event.kind !== "question") return;
    stop.abort();
    taken.push(await session.answer?.(event.id, { kind: "answers", answers: ["red", "red"] }));
  });
  expect([ending, taken]).toEqual([{ kind: "interrupted" }, [false]]);
});

const SEARCH = callTool("WebSearch", { query: "paint" });

test("write and network widen what needs no asking, and no further", async () => {
  const narrow = await setUp();
  await narrow.attempt(SEARCH);
  expect(narrow.asked).toMatchObject([{ tool: "WebSearch" }]);

  const write = [join(narrow.root, "not yet, made"), join(narrow.root, "file.txt")];
  const { attempt, asked, root } = await setUp({}, { level: "workspace", write, network: true });
  await attempt(SEARCH);
  for (const file_path of [join(write[0], "new.txt"), write[1]]) {
    await attempt(callTool("Write", { file_path, content: "wide" }));
    expect(readFileSync(file_path, "utf8")).toBe("wide");
  }
  expect(asked).toEqual([]);
  await attempt(callTool("Write", { file_path: join(root, "out.txt"), content: "" }));
  expect(asked).toMatchObject([{ tool: "Write" }]);
});

test("with full permissions only a question is raised, and the user's deny rules hold", async () => {
  const settings = { permissions: { ask: ["Bash(touch *)"], deny: ["Bash(mkdir *)"] } };
  const { attempt, asked, root } = await setUp(settings, { level: "full" });
  await attempt(callTool("Write", { file_path: join(root, "a"), content: "" }));
  await attempt(shell("touch ../b"));
  await attempt(shell("mkdir ../c"));
  expect(["a", "b", "c"].filter((name) => existsSync(join(root, name)))).toEqual(["a", "b"]);
  expect(await attempt(ASK, { kind: "answers", answers: ["teal", "red"] })).toContain("teal");
  expect(asked).toMatchObject([{ kind: "question" }]);
});
