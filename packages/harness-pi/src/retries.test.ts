import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { httpError, resetConnection, say, streamError } from "@awf/scripted-model";
import { expect, onTestFinished, test } from "vitest";
import { drain, NEVER, PLACEMENTS, realPi, skipWherePiCannotRun } from "./test-support/real-pi.ts";

skipWherePiCannotRun();

const FAULTS = [
  [resetConnection(), true],
  [streamError({ type: "api_error", message: "Unable to complete this request." }), true],
  [streamError({ type: "gateway", message: "read ECONNRESET" }), true],
  [streamError({ type: "invalid_request_error", message: "Not allowed." }), false],
  [httpError(400, { message: "prompt is too long: 500 tokens > 400 maximum" }), false],
] as const;

test.each([
  [PLACEMENTS[0], { retries: 1 }],
  [PLACEMENTS[1], { settings: { retry: { enabled: false } } }],
])("an error can be retried if pi would retry it, %s", async (placement, home) => {
  let reply = say("ok");
  const { open } = await realPi(() => reply, home);
  const session = await open({}, placement);
  for (const [fault, retryable] of FAULTS) {
    reply = fault;
    const { ending } = await drain(session.turn("Go", NEVER));
    expect(ending, JSON.stringify(fault)).toMatchObject({ kind: "failed", retryable });
  }
});

test("Bedrock's throttling is a limit that can be retried", async () => {
  const bedrock = createServer((_, response) => {
    response.writeHead(429, { "x-amzn-errortype": "ThrottlingException" });
    response.end(JSON.stringify({ message: "Too many tokens, please wait before trying again." }));
  });
  await once(bedrock.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => bedrock.close().closeAllConnections());
  const baseUrl = `http://127.0.0.1:${(bedrock.address() as AddressInfo).port}`;

  const { open, userFile, env } = await realPi(() => say("ok"));
  const aws = {
    baseUrl,
    api: "bedrock-converse-stream",
    apiKey: "invented",
    models: [{ id: "m" }],
  };
  await userFile("models.json", JSON.stringify({ providers: { aws } }));
  const session = await open({
    model: "aws/m",
    env: {
      ...env,
      AWS_REGION: "us-east-1",
      AWS_BEDROCK_SKIP_AUTH: "1",
      AWS_BEDROCK_FORCE_HTTP1: "1",
      AWS_EC2_METADATA_DISABLED: "true",
      AWS_MAX_ATTEMPTS: "1",
    },
  });
  expect((await drain(session.turn("Go", NEVER))).ending).toEqual({
    kind: "failed",
    reason: expect.stringMatching(/^Throttling error: .*Too many tokens/),
    retryable: true,
    limited: true,
  });
});
