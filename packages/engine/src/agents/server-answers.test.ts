import { expect, test } from "vitest";
import { result } from "../test-support/flows.ts";
import { byHand } from "../test-support/hand-host.ts";

async function askingBoss() {
  const { turn, attempt } = await byHand(async (wf) => {
    const ask = await wf.participants.connect({ key: "boss" });
    return result(await wf.agents.open({ key: "a", runtime: "codex", ask }));
  });
  const open = () => [...attempt.record.state.questions.values()];
  /** Ends the turn, answers what is open, and gives the next turn. */
  async function answering(ended, expected) {
    ended.end();
    expect(open().map(({ text }) => text)).toEqual(Object.keys(expected));
    for (const { id, text } of open()) {
      const reply = { type: "holder-reply", agent: "a", to: id, text: expected[text], via: "test" };
      await attempt.record.submit(reply);
    }
    return turn("a");
  }
  return { first: await turn("a"), answering };
}

const DECLINED = { kind: "decline", message: expect.stringContaining("make the same call again") };

test("a server that asks in steps gets through, and the person is asked each thing once", async () => {
  const { first, answering } = await askingBoss();
  expect(await first.elicit("Host?", "Port?")).toEqual(DECLINED);

  const second = await answering(first, { "Host?": "db", "Port?": "5432" });
  expect((await second.elicit("Host?", "Port?")).answers).toEqual(["db", "5432"]);
  expect(await second.elicit("Sure?")).toEqual(DECLINED);

  const third = await answering(second, { "Sure?": "yes" });
  expect((await third.elicit("Host?", "Port?")).answers).toEqual(["db", "5432"]);
  expect((await third.elicit("Sure?")).answers).toEqual(["yes"]);
});

test("a yes is not used again for another call", async () => {
  const { first, answering } = await askingBoss();
  await first.elicit("Sure?");
  const second = await answering(first, { "Sure?": "yes" });
  expect((await second.elicit("Sure?")).answers).toEqual(["yes"]);
  expect(await second.elicit("Table?")).toEqual(DECLINED);

  const third = await answering(second, { "Table?": "orders" });
  expect((await third.elicit("Table?")).answers).toEqual(["orders"]);
  expect(await third.elicit("Sure?")).toEqual(DECLINED);
});
