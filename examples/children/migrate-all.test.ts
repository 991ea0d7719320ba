import { answer, noAnswer, testWorkflow } from "@awf/testing";
import { expect, test } from "vitest";
import migrateAll from "./migrate-all.ts";

const args = { services: ["auth", "billing", "search"] };
const author = [answer("Swap the import."), answer((turn) => `${turn.agent} is done.`)];

test("each service is planned, approved and migrated by a child of its own", async () => {
  const run = await testWorkflow(migrateAll, {
    args,
    agents: { "*/author": author },
    participants: { owner: (it) => it.asks && it.reply("yes", { after: "1h" }) },
  });
  expect(run.value).toEqual(args.services.map((service) => `${service}/author is done.`));
  expect(run.stages.map(({ stage }) => stage)).toContain("billing/apply");
});

test("a refusal stops one child, and the others finish", async () => {
  const run = await testWorkflow(migrateAll, {
    args,
    agents: { "*/author": author, "search/author": answer("Rewrite it all.") },
    participants: { owner: (it) => it.asks && it.reply(/Rewrite/.test(it.text) ? "no" : "yes") },
  });
  expect(run.value[1]).toBe("billing/author is done.");
  expect(run.value[2]).toBe('Left out: the owner said "no"');
});

test("a retry redoes the failed child alone", async () => {
  const failed = await testWorkflow(migrateAll, {
    args,
    agents: { "*/author": author, "billing/author": [answer("Swap it."), noAnswer.blocked()] },
    participants: { owner: (it) => it.asks && it.reply("yes") },
  });
  expect(failed.value[1]).toBe("Failed");

  const retried = await testWorkflow(migrateAll, {
    earlier: failed,
    retry: true,
    agents: { "billing/author": author },
    participants: { owner: (it) => it.asks && it.reply("yes") },
  });
  expect(retried.value).toEqual(args.services.map((service) => `${service}/author is done.`));
  expect(retried.turnsOf("billing/author")).toHaveLength(2);
  expect(retried.turnsOf("auth/author")).toEqual([]);
});
