import { readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { describe, expect } from "vitest";
import { run, script, test } from "./test-support/test-channel.ts";

const MIB = 1024 * 1024;
const send = { command: "send", peer: "lead", text: "hi", awaitReply: false, options: [] };
const result = (...fields) => ({ command: "result", fields });

test("a reminder stays out of the output that a program would read", async ({ open }) => {
  const { wfa } = open(async () => ({ exit: 0, text: "{}\n", reminder: "You owe a reply.\n" }));
  expect(await wfa(["tool", "stock", "{}"])).toMatchObject({
    stdout: "{}\n",
    stderr: "You owe a reply.\n",
  });
});

test("the script needs no other file, since a sandboxed agent can read none", () => {
  const required = [...readFileSync(script, "utf8").matchAll(/\brequire\("([^"]+)"\)/g)];
  expect(required).not.toEqual([]);
  expect(required.map(([, name]) => name).filter((name) => !isBuiltin(name))).toEqual([]);
});

describe("arguments", () => {
  test.for([
    ["result --count -3 --done", result(["count", "-3"], ["done", null])],
    ["result --done --a=x=y --b=", result(["done", null], ["a", "x=y"], ["b", ""])],
    ["result --a 1.10 --a - --b=--c", result(["a", "1.10"], ["a", "-"], ["b", "--c"])],
    ["result --env-file x --help me", result(["env-file", "x"], ["help", "me"])],
    ['result {"a":1}', { ...result(), text: '{"a":1}' }],
    ["result -3", { ...result(), text: "-3" }],
    ["result -- --help", { ...result(), text: "--help" }],
    ["tool tests --only a", { command: "tool", name: "tests", fields: [["only", "a"]] }],
    ["ask --option A --option B Which?", { command: "ask", text: "Which?", options: ["A", "B"] }],
    ["peers", { command: "peers", json: false }],
    ["peers --json", { command: "peers", json: true }],
    ["send lead hi", send],
    ["send lead -- -", { ...send, text: "-" }],
    [
      "send --await-reply --timeout=10m --option A --option -1 lead hi",
      { ...send, awaitReply: true, timeout: "10m", options: ["A", "-1"] },
    ],
    ["reply lead --await-reply hi", { ...send, command: "reply", awaitReply: true }],
  ])("wfa %s, with an idle standard input", async ([line, call], { open }) => {
    const { wfa, requests } = open();
    expect(await wfa(line.split(" "))).toMatchObject({ exitCode: 0, stdout: "ok\n", stderr: "" });
    expect(requests).toStrictEqual([{ turn: null, call }]);
  });

  test.for([
    ["", "name a command", "wfa peers"],
    ["constructor", 'no command "constructor"', "wfa result"],
    ["result", "no text", "wfa result"],
    ["result two words", "Put quotes round it", "wfa result"],
    ["tool --only a", "name the tool", "wfa tool"],
    ["peers lead", "no argument", "wfa peers"],
    ["send", "name the recipient", "wfa send"],
    ["send --wait lead hi", "no flag --wait", "wfa send"],
    ["send --await-reply=no lead hi", "takes no value", "wfa send"],
    ["send --await-reply lead hi --timeout", "needs a value", "wfa send"],
    ["send --option A lead hi", "needs --await-reply", "wfa send"],
    ["reply --await-reply --option A lead hi", "no flag --option", "wfa reply"],
  ])("wfa %s is a usage error", async ([line, problem, synopsis], { open }) => {
    const { wfa, requests } = open();
    const { exitCode, stderr } = await wfa(line.split(" ").filter(Boolean), { input: "" });
    expect(exitCode).toBe(2);
    expect(stderr).toContain(problem);
    expect(stderr).toContain(`\n${synopsis} `);
    expect(requests).toEqual([]);
  });

  test.for(["help", "--help", "help send", "send -h"])(
    "wfa %s explains",
    async (line, { open }) => {
      const { exitCode, stdout } = await open().wfa(line.split(" "));
      expect(exitCode).toBe(0);
      expect(stdout).toContain("wfa send [--await-reply");
    },
  );

  test("the script says that it needs its launcher", async () => {
    const { exitCode, stderr } = await run(process.execPath, [script, "peers"]);
    expect(exitCode).toBe(2);
    expect(stderr).toContain("launcher");
  });
});

describe("text", () => {
  test.for([
    "007",
    "- a list\n\n  'b' \"c\" $(id) `id` \\n * 👩‍🔬 שלום \u2028\n",
    "--force was needed",
    "--- a/file",
  ])("%j arrives unchanged, as an argument and piped in", async (text, { open }) => {
    const { wfa, requests } = open();
    await wfa(["send", "lead", text]);
    await wfa(["send", "lead"], { input: `${text}\n` });
    await wfa(["result", "-"], { input: Buffer.from(`\uFEFF${text}\r\n`, "utf16le") });
    expect(requests.map(({ call }) => call.text)).toEqual([text, text, text]);
  });

  test("1 MiB of control characters fits", async ({ open }) => {
    const { wfa, requests } = open();
    const input = "\x01".repeat(MIB);
    expect((await wfa(["result"], { input })).exitCode).toBe(0);
    expect(requests[0].call.text === input).toBe(true);
  });

  test("one byte more is refused, without waiting for the end", async ({ open }) => {
    const { wfa, requests } = open();
    const input = new PassThrough();
    input.write("x".repeat(MIB + 1));
    const { exitCode, stdout } = await wfa(["result"], { input });
    expect(exitCode).toBe(1);
    expect(stdout).toMatch(/^too-large: .*1 MiB/);
    expect(requests).toEqual([]);
  });

  test("invalid UTF-8 is refused by name", async ({ open }) => {
    const { exitCode, stderr } = await open().wfa(["result"], { input: Buffer.from([0xe9]) });
    expect(exitCode).toBe(2);
    expect(stderr).toContain("not valid UTF-8");
  });

  test.runIf(process.platform === "linux")("a terminal is not waited for", async ({ open }) => {
    const env = { WFA: open().channel.launcher, SHELL: "/bin/sh" };
    const { exitCode, stdout } = await run("script", ["-qec", '"$WFA" result', "/dev/null"], {
      env,
    });
    expect(exitCode).toBe(2);
    expect(stdout).toContain("there is no text");
  });
});

describe("the run's response", () => {
  test("is printed whole, with its exit code", async ({ open }) => {
    const text = `${"é".repeat(MIB)}.`;
    const { exitCode, stdout } = await open(async () => ({ exit: 1, text })).wfa(["peers"]);
    expect(exitCode).toBe(1);
    expect(stdout === text).toBe(true);
  });

  test("keeps its exit code when nobody reads it", async ({ open }) => {
    const call = open().wfa(["peers"]);
    call.stdout.destroy();
    expect(await call).toMatchObject({ exitCode: 0, stderr: "" });
  });
});

test("the launcher needs no PATH, and sheds the project's Node settings", async ({
  open,
  scratch,
}) => {
  const missing = join(scratch, "missing");
  const env = { PATH: missing, NODE_OPTIONS: "--require missing", NODE_EXTRA_CA_CERTS: missing };
  const outcome = await open().wfa(["peers"], { env, extendEnv: false });
  expect(outcome).toMatchObject({ exitCode: 0, stderr: "" });
});
