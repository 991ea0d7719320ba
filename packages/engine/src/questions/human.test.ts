import { NobodyAnsweredError, z } from "@awf/workflow";
import { expect, test } from "vitest";
import { flow, items } from "../test-support/flows.ts";

/** Types `lines` for the one field `x`, and gives what came of it and what was asked. */
async function typing(field, ...lines) {
  const asked = [];
  const ask = (question) => lines[asked.push(question) - 1];
  const schema = z.object({ x: field });
  const run = await flow((wf) => wf.agents.human("Settle this.", { schema, ask, suppress: true }));
  return { value: run.value, asked };
}

test("without a schema it gives the line typed", async () => {
  const run = await flow((wf) => wf.agents.human("What next?"), { user: ["  ship it"] });
  expect(run.value).toBe("  ship it");
});

test("with nobody there it rejects, or gives null with suppress", async () => {
  const run = await flow(async (wf) => [
    await wf.agents.human("Next?").catch((error) => error instanceof NobodyAnsweredError),
    await wf.agents.human("Next?", { suppress: true, schema: z.object({ x: z.string() }) }),
  ]);
  expect(run.value).toEqual([true, null]);
});

test("a replayed error that nobody answered keeps its class", async () => {
  const seen = [];
  const code = async (wf) => {
    const asking = wf.step("ask", () => {
      throw new NobodyAnsweredError("Nobody answered.");
    });
    seen.push(await asking.catch((error) => error instanceof NobodyAnsweredError));
    await wf.sleep("pause", "1h");
  };
  await flow(code, { park: true });
  expect(seen).toEqual([true, true]);
});

test("one question a field: its description, else its name, with the prompt before the first", async () => {
  const asked = [];
  const schema = z.object({
    way: z.enum(["fast", "safe"]).describe("Which way?"),
    tests: z.boolean(),
  });
  const run = await flow((wf) => wf.agents.human("How?", { schema }), {
    user: (question) => asked.push(question) && "2",
  });
  expect(run.value).toEqual({ way: "safe", tests: false });
  expect(asked).toEqual([
    { text: "How?\nWhich way?", options: ["fast", "safe"] },
    { text: "tests", options: ["yes", "no"] },
  ]);
});

const way = z.enum(["Fast", "safe"]);
test.each([
  [way, " fAST ", "Fast"],
  [way, "2", "safe"],
  [z.enum(["2", "1"]), "1", "1"],
  [z.literal([10, 20]), "20", 20],
  [z.boolean(), " Y ", true],
  [z.boolean(), "FALSE", false],
  [z.number(), " -1.5 ", -1.5],
  [z.string(), " 007 ", "007"],
  [z.array(z.string()), "a, b c,,d ", ["a", "b c", "d"]],
  [z.array(way), "2, fast", ["safe", "Fast"]],
  [z.array(z.number()), "1,2, 300", [1, 2, 300]],
  [z.number().default(3), "-", 3],
  [way.default("safe"), "", "safe"],
  [z.string().optional(), "-", undefined],
  [z.string().nullable(), "", null],
])("answer %# is taken as typed", async (field, line, x) => {
  expect((await typing(field, line)).value).toEqual({ x });
});

test.each([
  [z.number(), "1,000", "no commas", "1000", 1000],
  [z.array(z.number()), "1,000", "one number or several", "1000", [1000]],
  [z.number().max(5), "9", "<=5", "4", 4],
  [way, "3", "choose one of Fast, safe", "safe", "safe"],
  [z.boolean(), "maybe", "yes or no", "n", false],
  [z.string(), "", "needs an answer", "ok", "ok"],
])("bad answer %# is asked again, with the reason", async (field, bad, reason, good, x) => {
  const { value, asked } = await typing(field, bad, good);
  expect([value, asked[1].text]).toEqual([{ x }, expect.stringContaining(reason)]);
});

test("it asks again three times at most", async () => {
  const { value, asked } = await typing(z.number(), ...Array(9).fill("many"));
  expect([value, asked.length]).toEqual([null, 4]);
});

test("a rule across fields asks again for the field that it names", async () => {
  const schema = z
    .object({ low: z.number(), high: z.number() })
    .refine(({ low, high }) => low < high, { path: ["high"], message: "must be over low" });
  const run = await flow((wf) => wf.agents.human("Range?", { schema }), { user: ["5", "1", "9"] });
  expect(run.value).toEqual({ low: 5, high: 9 });
});

test.each([z.object({ y: z.string() }), z.bigint(), z.array(z.array(z.string()))])(
  "field type %# is refused before the first question",
  async (deep) => {
    const schema = z.object({ first: z.string(), deep });
    const run = await flow((wf) => wf.agents.human("Go.", { schema }), { user: [] });
    expect(run.ending.reason).toContain('"deep" cannot be asked');
  },
);

test("to a participant it goes from awf, on a route with no cap", async () => {
  const run = await flow(
    async (wf) => {
      const ask = await wf.participants.connect({ key: "boss" });
      return wf.parallel(Array(50).keys(), (n) => wf.agents.human(`${n}?`, { ask }));
    },
    { participants: { boss: (event) => event.asks && event.reply(`${event.from} ${event.text}`) } },
  );
  expect(run.value).toEqual(Array.from({ length: 50 }, (_, n) => `awf ${n}?`));
});

test("its question to a participant closes at the deadline around it", async () => {
  const run = await flow(async (wf) => {
    const ask = await wf.participants.connect({ key: "boss" });
    await wf.stage("s", { timeout: "1h" }, () => wf.agents.human("Ship?", { ask }));
  });
  expect([run.ending.outcome, items(run, "expired")[0].reason]).toEqual(["timed-out", "timeout"]);
});
