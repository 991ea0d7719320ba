import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { say, WHY_PI_CANNOT_RUN } from "@awf/scripted-model";
import { expect, test } from "vitest";
import { providerFailure } from "./failures.ts";
import { pi } from "./index.ts";
import { realPi } from "./test-support/real-pi.ts";

const OLD_NODE = `#!/bin/sh
printf 'SyntaxError: no export named enableCompileCache\\n\\nNode.js v22.9.0\\n' >&2
exit 1`;

test("a Node that is too old for pi is named as the cause", async () => {
  const { open, root, env } = await realPi(() => say("ok"));
  // On an old Node the crash is real. A newer one needs a stand-in for it.
  if (!WHY_PI_CANNOT_RUN) {
    await mkdir(join(root, "bin"));
    await writeFile(join(root, "bin", "node"), OLD_NODE, { mode: 0o700 });
    env.PATH = `${join(root, "bin")}:${env.PATH}`;
  }
  const reason = expect.stringMatching(/^pi needs Node 22\.19 or later.* Node 2\d.*PATH\.$/);
  const refusal = { failure: { reason, retryable: false } };
  await expect(open()).rejects.toMatchObject(refusal);
  const cli = await pi.detect(env);
  await expect(cli.found && cli.version()).rejects.toMatchObject(refusal);
});

test.each([
  ['400 {"error":{"message":"Bad timeout"}}', { reason: "400 Bad timeout", retryable: false }],
  ['OpenAI API error (503): {"message":"Busy"}', { retryable: true }],
  ["Summarization failed: 401 No", { retryable: false, login: "pi auth login acme" }],
  ["Connection error.", { retryable: true }],
  ["Anthropic stream ended before message_stop", { retryable: true }],
  [
    "You have hit your ChatGPT usage limit. Try again in ~2 min.",
    { limited: true, retryAt: 121_000 },
  ],
  ["429 Slow down", { retryable: true, limited: true }],
  ["The prompt was refused", { retryable: false }],
])("reads the error %s", (error, failure) => {
  expect(providerFailure(error, "acme", 1000)).toMatchObject(failure);
});
