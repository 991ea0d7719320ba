import { readdir, readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describeRun, inbox } from "@awf/client";
import { expect, test } from "vitest";
import { APPROVAL_REQUEST, escalatedApproval } from "../test-support/escalated-approval.ts";
import { jsonLines, scratchProject, workflowFile } from "../test-support/index.ts";
import { connectMcp, WORKS_AFTER_REPLY } from "../test-support/mcp.ts";

const returned = (project, run) => async () => (await describeRun({ cwd: project.dir, run })).value;

test("after the escalation, the director's answer is recorded as the director's", async () => {
  // What a configuration prints must stay out of the protocol.
  const config = `if (process.argv.includes("mcp")) setInterval(() => console.log("{}"), 50);
    export default { store: undefined };`;
  const project = await scratchProject({ "awf.config.ts": config });
  const { client, call } = await connectMcp(project, { versionNegotiation: { mode: "auto" } });
  const faults: Error[] = [];
  client.onerror = (error) => faults.push(error);
  const { tools } = await client.listTools();
  expect(tools.map(({ name, annotations }) => [name, annotations?.readOnlyHint])).toEqual([
    ...["report", "runs", "inbox"].map((name) => [name, true]),
    ...["reply", "send", "emit"].map((name) => [name, false]),
  ]);
  expect(await call("inbox", { open: true })).toEqual({ items: [] });

  const run = await escalatedApproval(project);
  const { items, cursor } = await call("inbox", { open: true, as: "director" });
  const text = expect.stringContaining(APPROVAL_REQUEST);
  expect(items).toMatchObject([{ kind: "request", participant: "director", text }]);
  expect((await call("report")).needsYou.map((row) => row.participant)).toContain("director");
  expect(await call("runs", { only: "needs-you" })).toMatchObject({ runs: [{ ref: run }] });

  const news = call("inbox", { after: cursor, wait: "1m" });
  const answer = { run, agent: "director", to: items[0].id, text: "Yes." };
  expect(await call("reply", answer)).toMatchObject({ waking: { outcome: "woken" } });
  expect((await news).items[0]).toMatchObject({
    kind: "answered",
    participant: "director",
    via: "mcp",
    author: "desk",
  });
  await expect.poll(returned(project, run)).toMatchObject({ by: "director", approved: true });
  expect(await call("runs", { run })).toMatchObject({ outcome: "completed", requests: [] });

  expect(await call("reply", { ...answer, text: "No." })).toEqual({
    isError: true,
    code: "expired",
    error: expect.stringContaining("already answered by desk (via mcp)"),
    advice: expect.stringContaining("Do not send it again"),
  });
  expect(await call("emit", { run, event: "owner:reply", data: { text: "No." } })).toMatchObject({
    isError: true,
    code: "ended",
  });
  expect(faults).toEqual([]);
});

test("a session reads in pages, sends once, and is told what to do about each refusal", async () => {
  const project = await scratchProject({
    "flow.ts": workflowFile(`async run(wf) {
      const a = await wf.agents.open({ key: "a", runtime: "codex" });
      const boss = await wf.participants.connect({ key: "boss" });
      await wf.messages.allow({ between: [a, boss], purpose: "Ask." });
      return (await a.run({ prompt: "Go." })).outcome.value;
    }`),
    "scripts.ts": `import { answer } from "@awf/testing";
      export default { messages: { a: () => {} }, agents: { a: answer(async (turn) => {
        for (const letter of "xyz") await turn.send("boss", letter.repeat(12_000));
        return (await turn.send("boss", "Ship?", { awaitReply: true })).text;
      }) } };`,
    "other/flow.ts": workflowFile("run() {}"),
  });
  await project.awf(["exec", "flow.ts", "--id", "r1", "--park", "--rehearse", "scripts.ts"]);
  await project.awf(["exec", "flow.ts", "--id", "far"], { cwd: join(project.dir, "other") });
  const { call } = await connectMcp(project);
  const run = "flow/r1";

  const pages = [await call("inbox")];
  while (pages.at(-1).more) pages.push(await call("inbox", { after: pages.at(-1).cursor }));
  expect(pages).toHaveLength(3);
  expect(pages.flatMap(({ items }) => items)).toEqual(await inbox({ cwd: project.dir }));
  const { cursor } = pages[2];
  expect(await call("inbox", { after: cursor, wait: "10ms" })).toEqual({ cursor, items: [] });

  const message = { run, agent: "a", text: "Mind the docs.", messageId: "m1", author: "Ana" };
  const sent = await call("send", message);
  expect(sent).toMatchObject({ behind: "1.4", advice: expect.stringContaining("question 1.4") });
  expect(await call("send", message)).toMatchObject({ id: sent.id, duplicate: true });
  const { items } = await call("inbox", { after: cursor });
  expect(items.filter(({ kind }) => kind === "message")).toMatchObject([
    { text: "Mind the docs.", author: "Ana", via: "mcp", behind: "1.4" },
  ]);

  const answer = { run, agent: "a", to: "1.4", text: "Yes." };
  for (const [tool, input, code, advice] of [
    ["runs", { run: "flow/far" }, "no-run", "one project only"],
    ["inbox", { after: "stale" }, "cursor", "a new cursor"],
    ["inbox", { wait: "soon" }, "usage", "Correct the argument"],
    ["reply", { ...answer, agent: "b" }, "unknown-agent", "`from`"],
    ["reply", { ...answer, to: "1.1" }, "expired", "what still waits"],
    ["reply", { ...answer, text: "x".repeat(20_000) }, "too-large", "in a file"],
    ["emit", { run, event: "ci" }, "event", "declares"],
  ] as const) {
    expect(await call(tool, input)).toMatchObject({
      isError: true,
      code,
      advice: expect.stringContaining(advice),
    });
  }
  for (const [input, named] of [
    [{ ...answer, to: undefined }, "to: "],
    [{ ...answer, via: "terminal" }, '"via"'],
  ] as const) {
    expect(await call("reply", input)).toEqual({
      isError: true,
      error: expect.stringContaining(named),
    });
  }

  await call("reply", answer);
  await expect.poll(returned(project, run)).toBe("Yes.");
});

test.each(["its input closes", "SIGTERM"])(
  "it ends when %s, and the run that it was waking goes on",
  async (how) => {
    const project = await scratchProject({ "flow.ts": WORKS_AFTER_REPLY });
    await project.awf(["exec", "flow.ts", "--id", "r1"]);
    await project.write({ stall: "" });
    const server = project.start(["mcp"]);
    const request = (id: number, method: string, params: object) =>
      server.type(`${JSON.stringify({ jsonrpc: "2.0", id, method, params })}\n`);
    const clientInfo = { name: "desk", version: "1" };
    request(1, "initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo });
    server.type("not JSON\n");
    request(2, "tools/call", { name: "inbox", arguments: { workflow: "none", wait: "1h" } });
    const event = { run: "r1", event: "owner:reply", data: { text: "Yes." } };
    request(3, "tools/call", { name: "emit", arguments: event });
    await expect
      .poll(() => inbox({ cwd: project.dir }))
      .toContainEqual(expect.objectContaining({ kind: "answered", via: "mcp" }));

    if (how === "SIGTERM") server.kill(how);
    else server.child.stdin.end();
    await rm(join(project.dir, "stall"));
    const { code, stdout } = await server.finished;
    expect(code).toBe(0);
    expect(jsonLines(stdout)[0]).toMatchObject({ id: 1, result: { serverInfo: { name: "awf" } } });

    await project.write({ go: "" });
    await expect.poll(returned(project, "r1")).toMatchObject({ text: "Yes." });
    expect((await describeRun({ cwd: project.dir, run: "r1" })).attempt).toBe(2);
  },
);

test("only the command's own chunk has the SDK, whose licence ships beside it", async () => {
  const dist = fileURLToPath(new URL("../../cli/dist", import.meta.url));
  const read = (file: string) => readFile(join(dist, file), "utf8");
  const withSdk: string[] = [];
  for (const file of (await readdir(dist)).filter((name) => name.endsWith(".js")))
    if ((await read(file)).includes("notifications/tools/list_changed")) withSdk.push(file);
  expect(withSdk).toEqual([expect.stringMatching(/^mcp-/)]);
  expect(await read(withSdk[0])).toContain("Includes the MCP TypeScript SDK");
  expect(await read("THIRD-PARTY-NOTICES.txt")).toMatch(
    /@modelcontextprotocol\/server .*Apache License/s,
  );
});
