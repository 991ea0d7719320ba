import { NO_USAGE } from "@awf/core";
import { expect, test } from "vitest";
import { HarnessError } from "./harness-error.ts";
import { hidingMcpSecrets } from "./mcp-secrets.ts";

const mcp = {
  shop: { url: "http://shop.test", headers: { Authorization: "Bearer invented-key" } },
};
const [SAID, HIDDEN] = ["invented-key was refused", "[secret] was refused"];

test("a session's warnings and endings lack the secrets, and its state stays live", async () => {
  async function* fail() {
    yield { kind: "ending", ending: { kind: "blocked", reason: SAID }, usage: NO_USAGE };
  }
  const real = { ref: { id: "first" }, alive: true, turn: fail, compact: fail };
  async function open({ warn }) {
    warn(SAID);
    return real;
  }
  const warnings = [];
  const options = { mcp, warn: (text) => warnings.push(text) };
  const hiding = hidingMcpSecrets({ open, openInPane: open, fork: (_, given) => open(given) });
  const pane = await hiding.openInPane(options);
  const sessions = [pane, await hiding.open(options), await hiding.fork(real.ref, options)];
  Object.assign(real, { ref: { id: "second" }, alive: false });

  const reasons = [];
  for (const stream of sessions.flatMap((session) => [session.turn(), session.compact()]))
    for await (const { ending } of stream) reasons.push(ending.reason);
  expect([...warnings, ...reasons]).toEqual(Array(9).fill(HIDDEN));
  expect(sessions.map(({ ref }) => ref.id)).toEqual(Array(3).fill("second"));
  expect(pane.alive).toBe(false);
});

test.each([
  [new HarnessError({ reason: SAID, retryable: true }), true],
  [new Error(SAID), false],
])("a failure to open lacks them too: %s", async (thrown, retryable) => {
  const hiding = hidingMcpSecrets({ open: () => Promise.reject(thrown) });
  await expect(hiding.open({ mcp })).rejects.toMatchObject({
    message: HIDDEN,
    failure: { reason: HIDDEN, retryable },
  });
  expect(Object.keys(hiding)).toEqual(["open"]);
});
