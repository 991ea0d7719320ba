import { expect, test } from "vitest";
import { result, withBoss } from "../test-support/flows.ts";
import { byHand } from "../test-support/hand-host.ts";

test("a session that goes while its first attempt waits holds the run, with the answer kept", async () => {
  const { turn, attempt } = await byHand(async (wf) => result((await withBoss(wf)).a));
  const first = await turn("a");
  await first.ask("boss").then(first.end);
  await attempt.record.submit({ type: "holder-reply", agent: "a", text: "Yes", via: "test" });
  (await turn("a")).fail({ retryable: false, sessionLost: true });

  expect((await attempt.ended).ending).toMatchObject({ held: { code: "session" } });
  expect(attempt.record.state.agents.get("a").inbox).toMatchObject([{ text: "Yes" }]);
});
