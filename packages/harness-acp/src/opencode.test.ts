import { existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Answer } from "@awf/harness";
import { callTool, say } from "@awf/scripted-model";
import { beforeEach, expect, test } from "vitest";
import { opencode } from "./test-support/agents.ts";
import { run, startBench, WORKSPACE } from "./test-support/bench.ts";
import { startVault, TOKEN } from "./test-support/http-mcp-server.ts";
import { setUpOpencode, WHY_OPENCODE_CANNOT_RUN } from "./test-support/opencode.ts";

beforeEach(({ skip }) => skip(!!WHY_OPENCODE_CANNOT_RUN, WHY_OPENCODE_CANNOT_RUN));

test("asks for what the permissions do not cover, and tells the model why it was refused", async () => {
  const { options, folder, requests } = await startBench(setUpOpencode, ({ prompt, step }) => {
    const [, tool, filePath] = /^(write|read) (.*)/.exec(prompt) ?? [];
    return tool && step === 0 ? callTool(tool, { filePath, content: "x" }) : say("ok");
  });
  const [granted, outside, library] = [folder("granted"), folder("granted-not"), folder("library")];
  const permissions = { ...WORKSPACE, write: [granted], read: [library] };
  const session = await opencode.open(options({ permissions }));
  const write = async (path: string, answer?: Answer) => ({
    ...(await run(session, `write ${path}`, answer)),
    written: existsSync(path),
  });

  expect(await write(join(granted, "a"))).toMatchObject({ asked: [], written: true });
  writeFileSync(join(library, "book"), "once-upon-a-time");
  expect((await run(session, `read ${join(library, "book")}`)).asked).toEqual([]);
  expect(requests.at(-1)?.toolResults[0]).toContain("once-upon-a-time");

  const path = join(library, "b");
  const refused = await write(path, { kind: "decline", message: "not-today" });
  const asked = [{ tool: "edit", text: expect.stringContaining(path) }];
  expect(refused).toMatchObject({ asked, ending: { kind: "completed" }, written: false });
  expect(requests.at(-1)?.prompt).toContain("not-today");
  const allowed = await write(path, { kind: "allow" });
  expect(allowed).toMatchObject({ asked: refused.asked, written: true });

  symlinkSync(outside, join(granted, "link"));
  const interrupted = await write(join(granted, "link", "c"));
  expect(interrupted).toMatchObject({ ending: { kind: "interrupted" }, written: false });
});

test("sets model and effort, calls a server over HTTP, and stays out of a folder it has left", async () => {
  const { options, folder, requests, transcript } = await startBench(setUpOpencode, ({ step }) =>
    step ? say("ok") : callTool("vault_open", {}),
  );
  const mcp = { vault: { url: await startVault(), headers: { Authorization: `Bearer ${TOKEN}` } } };
  const session = await opencode.open(options({ model: "scripted/unpriced", effort: "high", mcp }));

  const { usage } = await run(session, "Open it");
  expect(usage.costUsd, "the cost of a model with no price").toBeUndefined();
  const toolResults = ["The vault is open"];
  expect(requests.at(-1)).toMatchObject({
    model: "scripted/unpriced",
    effort: "high",
    toolResults,
  });
  expect(readFileSync(transcript, "utf8")).not.toContain(TOKEN);

  await session.release();
  const moved = opencode.open(options({ resume: session.ref, cwd: folder("copy") }));
  await expect(moved).rejects.toMatchObject({ failure: { sessionLost: true } });
});
