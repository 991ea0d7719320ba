import { httpError, type Reply, say, shell } from "@awf/scripted-model";
import { expect, test } from "vitest";
import { drain, NEVER, PLACEMENTS, realPi, skipWherePiCannotRun } from "./test-support/real-pi.ts";

skipWherePiCannotRun();

const OVERFLOW = httpError(400, { message: "prompt is too long: 213462 tokens > 200000 maximum" });
/** Of pi's default window of 128,000 tokens, this leaves 5,000 before it compacts. */
const settings = { compaction: { keepRecentTokens: 1, reserveTokens: 123_000 } };
const LONG = "word ".repeat(8000);

test.each(PLACEMENTS)("the model is reminded when pi compacts by itself, %s", async (placement) => {
  const replies: Reply[] = [];
  const { open, requests } = await realPi(() => replies.shift() ?? say("Unasked"), { settings });
  let session = await open({}, placement);
  async function turn(afterCompaction: string, ...script: Reply[]) {
    replies.push(...script);
    const from = requests.length;
    const { ending, compacted, events } = await drain(
      session.turn("Go", NEVER, { afterCompaction }),
    );
    expect(ending).toEqual({ kind: "completed" });
    expect(events.at(-1)).toEqual({ kind: "text", text: "Done" });
    const reminders = requests
      .slice(from)
      .map(({ body }) => JSON.stringify(body).match(/remember-\w+/g) ?? []);
    return { compacted, reminders };
  }
  const done = say("Done");

  expect(await turn("remember-a", done)).toEqual({ compacted: undefined, reminders: [[]] });
  expect(await turn("remember-b", shell(`echo ${LONG}`), shell("true"), done)).toEqual({
    compacted: true,
    reminders: [[], ["remember-b"], ["remember-b"]],
  });
  expect(await turn("remember-c", OVERFLOW, done)).toEqual({
    compacted: true,
    reminders: [["remember-b"], ["remember-c"]],
  });

  await session.release();
  session = await open({ resume: session.ref });
  expect(await turn("remember-d", done)).toEqual({
    compacted: undefined,
    reminders: [["remember-c"]],
  });
});

test("a compaction after the model's last word costs no further request", async () => {
  const always = { compaction: { keepRecentTokens: 1, reserveTokens: 127_990 } };
  const { open, requests } = await realPi(() => say("Done"), { settings: always });
  const session = await open();
  expect(await drain(session.turn("Go", NEVER, { afterCompaction: "Remember" }))).toMatchObject({
    ending: { kind: "completed" },
    compacted: true,
  });
  expect(requests).toHaveLength(1);
});
