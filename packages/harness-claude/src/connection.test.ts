import { existsSync } from "node:fs";
import { join } from "node:path";
import { hang } from "@awf/scripted-model";
import { expect, test } from "vitest";
import { runTurn, scratchClaude } from "./test-support/scratch-claude.ts";

// The real claude cannot be made to misbehave in these ways, so a shell script stands in for it.
async function standIn(script: string) {
  const scratch = await scratchClaude(hang);
  scratch.install("claude", script);
  return { ...scratch, stalled: () => existsSync(join(scratch.cwd, "stalled")) };
}

const UP_TO_PROMPT = `read request
echo '{"type":"control_response","response":{"request_id":"initialize"}}'
read prompt`;

test("gets past stray output and an unknown request, and does not wait for an exit", async () => {
  const { open } = await standIn(`${UP_TO_PROMPT}
echo 'Update available!'
echo '{"type":"control_request","request_id":"r","request":{"subtype":"new"}}'
read response
case $response in *'"subtype":"error"'*) ;; *) exit 1;; esac
echo '{"type":"result","subtype":"success"}'
sleep 600`);
  expect((await runTurn(await open(), "go")).ending).toEqual({ kind: "completed" });
});

test("an interrupt ends a turn whose process ignores it", async () => {
  const { open, stalled } = await standIn(
    `trap '' TERM; ${UP_TO_PROMPT}; touch stalled; sleep 600`,
  );
  const stop = new AbortController();
  const turn = runTurn(await open(), "go", stop.signal);
  await expect.poll(stalled).toBe(true);
  stop.abort();
  expect((await turn).ending).toEqual({ kind: "interrupted" });
});

test("an opening that stalls can be abandoned", async () => {
  const { open, stalled } = await standIn("touch stalled; sleep 600");
  const stop = new AbortController();
  const opening = open({ signal: stop.signal });
  await expect.poll(stalled).toBe(true);
  stop.abort();
  await expect(opening).rejects.toThrow("abandoned");
});

test("a failed start quotes claude", async () => {
  const { open } = await standIn("echo 'error: unknown option' >&2; exit 1");
  await expect(open()).rejects.toMatchObject({
    failure: {
      reason: "claude did not start (exit code 1): error: unknown option",
      retryable: false,
    },
  });
});
