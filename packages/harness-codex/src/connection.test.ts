import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { hang } from "@awf/scripted-model";
import { expect, test } from "vitest";
import { realCodex, runTurn } from "./test-support/real-codex.ts";

/** A stand-in for what the real codex cannot be made to do. `onTurn` runs at `turn/start`. */
async function standIn(onTurn: string) {
  const setup = await realCodex(hang);
  const source = `#!/usr/bin/env node
const send = (message) => console.log(JSON.stringify(message));
const complete = (threadId, status, message) =>
  send({ method: "turn/completed", params: { threadId, turn: { status, error: { message } } } });
require("readline").createInterface(process.stdin).on("line", (line) => {
  const { id, method, error } = JSON.parse(line);
  if (error) complete("t", "failed", error.message);
  else if (method === "turn/start") { ${onTurn} }
  else if (id) send({ id, result: { thread: { id: "t" } } });
});`;
  await writeFile(join(setup.bin, "codex"), source, { mode: 0o755 });
  return setup;
}

test("stray lines and other threads are ignored, and an unknown request is refused", async () => {
  const { open } = await standIn(`console.log("not JSON");
    send({ method: "novelty" });
    complete("sub-agent", "completed");
    send({ id: 0, method: "new/request" });`);

  expect((await runTurn(await open(), "go")).ending).toMatchObject({
    reason: "awf does not support new/request",
  });
});

test("a codex that ignores an interrupt is ended", async () => {
  const { open, processes } = await standIn("");
  const abort = new AbortController();
  const turn = runTurn(await open(), "go", abort.signal);
  abort.abort();

  expect((await turn).ending).toEqual({ kind: "interrupted" });
  expect((await processes[0]?.exited)?.signal).toBe("SIGTERM");
});

test("opening a codex that never answers can be abandoned", async () => {
  const { open, bin, processes } = await realCodex(hang);
  await writeFile(join(bin, "codex"), "#!/bin/sh\nexec sleep 600\n", { mode: 0o755 });
  const abort = new AbortController();
  const opening = open({ signal: abort.signal });
  await expect.poll(() => processes).toHaveLength(1);
  abort.abort();

  await expect(opening).rejects.toThrow("abandoned");
  expect((await processes[0]?.exited)?.signal).toBe("SIGTERM");
});
