import { answer } from "@awf/testing";
import { z } from "@awf/workflow";
import { expect, test } from "vitest";
import { flow, gate, open, result } from "../test-support/flows.ts";
import { byHand } from "../test-support/hand-host.ts";

/** The first turn of a task with this schema, and the outcome that the code will get. */
async function task(schema) {
  const { opened: outcome, release: resolve } = gate();
  const { turn } = await byHand(async (wf) => {
    const [a] = await open(wf, "a");
    resolve((await a.run({ prompt: "Work.", schema, nudge: false })).outcome);
  });
  return { turn: await turn("a"), outcome };
}

const DUE = "2030-01-31T09:00:00+01:00";
const Step = z
  .object({
    at: z.date().default(() => new Date(0)),
    get next() {
      return Step.optional();
    },
  })
  .refine(({ at }) => at.getFullYear() < 2100);

test.each([
  ["a field", z.object({ due: z.date() }), [["due", DUE]], { due: new Date(DUE) }],
  ["the value", z.date(), "2030-01-31", new Date("2030-01-31T00:00:00Z")],
  ["a coerced field", z.object({ due: z.coerce.date() }), '{"due":5}', { due: new Date(5) }],
  [
    "a union's member in a list, beside text that looks the same",
    z.array(z.union([z.object({ id: z.number() }), z.object({ at: z.date(), note: z.string() })])),
    JSON.stringify([{ id: 1 }, { at: DUE, note: DUE }]),
    [{ id: 1 }, { at: new Date(DUE), note: DUE }],
  ],
  [
    "a member that another would match without it",
    z.union([z.object({ id: z.number(), at: z.date() }), z.object({ id: z.number() })]),
    JSON.stringify({ id: 1, at: DUE }),
    { id: 1, at: new Date(DUE) },
  ],
  [
    "a fallback",
    z.object({ due: z.date().catch(new Date(0)) }),
    [["due", DUE]],
    { due: new Date(DUE) },
  ],
  [
    "a recursive object with a rule and a default",
    Step,
    JSON.stringify({ next: { at: DUE, next: {} } }),
    { at: new Date(0), next: { at: new Date(DUE), next: { at: new Date(0) } } },
  ],
  [
    "a lazy, tagged union",
    z.lazy(() =>
      z
        .discriminatedUnion("is", [
          z.object({ is: z.literal("text"), at: z.string() }),
          z.object({ is: z.literal("date"), at: z.date() }),
        ])
        .array(),
    ),
    JSON.stringify([
      { is: "text", at: DUE },
      { is: "date", at: DUE },
    ]),
    [
      { is: "text", at: DUE },
      { is: "date", at: new Date(DUE) },
    ],
  ],
  [
    "a record of nullable dates",
    z.record(z.string(), z.date().nullable()),
    JSON.stringify({ a: null, b: DUE }),
    { a: null, b: new Date(DUE) },
  ],
])(
  "the model is shown ISO text and the code gets a Date, for %s",
  async (_, schema, given, value) => {
    const { turn, outcome } = await task(schema);
    expect(turn.prompt).toContain("ISO 8601");
    expect(await turn.result(given)).toMatchObject({ exit: 0 });
    turn.end();
    expect((await outcome).value).toEqual(value);
  },
);

test.each(["tomorrow", "2030-02-30", "2030-01-31T09:00:00", "1999-01-01"])(
  "%s is refused as a date after 2000",
  async (due) => {
    const { turn } = await task(z.object({ due: z.date().min(new Date("2000-01-01")) }));
    const { exit, text } = await turn.result([["due", due]]);
    expect(exit).toBe(1);
    expect(text).toContain(due === "1999-01-01" ? "due: Too small" : "due: expected a date in ISO");
  },
);

test("a schema with a date keeps its other rules", async () => {
  const { turn } = await task(Step);
  expect((await turn.result('{"next":{"at":"2200-01-01"}}')).text).toContain("next: Invalid input");
});

test("a result and a step hold the same Date after a park", async () => {
  const schema = z.object({ due: z.date() });
  const run = await flow(
    async (wf) => {
      const [a] = await open(wf, "a");
      const planned = await result(a, { schema });
      const stepped = await wf.step("copy", { result: schema }, () => planned);
      await wf.sleep("nap", "1h");
      return [planned, stepped].map(({ due }) => due.getTime());
    },
    { park: true, agents: { a: answer({ due: DUE }) } },
  );
  expect(run.value).toEqual([Date.parse(DUE), Date.parse(DUE)]);
});

const Tree = z.lazy(() => z.object({ children: z.array(Tree), size: z.bigint() }));

test.each([
  ["size must be a bigint", Tree],
  ["a.b must be z.map()", z.object({ a: z.object({ b: z.map(z.string(), z.string()) }) })],
  ["it must be z.set()", z.union([z.set(z.string()), z.symbol()])],
  ["0 must be a bigint", z.array(z.literal(1n)).min(1)],
  ["a must be z.set()", z.record(z.enum(["a"]), z.set(z.string()))],
  ["1 must be an instance of URL", z.tuple([z.string(), z.instanceof(URL)])],
])("a schema that no JSON can meet is refused before any turn: %s", async (cause, schema) => {
  const run = await flow(async (wf) => result((await open(wf, "a"))[0], { schema }));
  expect(run.ending.reason).toContain(
    `The \`schema\` of a.run cannot be met by any JSON: ${cause}`,
  );
  expect(run.turnsOf("a")).toEqual([]);
});

test("a schema that has a way round such a type is taken", async () => {
  const { turn } = await task(
    z.object({
      optional: z.bigint().optional(),
      either: z.union([z.bigint(), z.string()]),
      coerced: z.coerce.bigint(),
      partial: z.partialRecord(z.enum(["a"]), z.bigint()),
      made: z.array(z.string()).transform((list) => new Set(list)),
    }),
  );
  expect((await turn.result('{"either":"a","coerced":"1","partial":{},"made":[]}')).exit).toBe(0);
});

const Verdict = z.union([
  z.object({ kind: z.literal("pass") }),
  z.object({ kind: z.literal("fail"), file: z.string(), line: z.number() }),
]);

test.each([
  [
    z.object({ verdict: Verdict }),
    '{"verdict":{"kind":"fail"}}',
    /verdict\.file: .*verdict\.line: /,
  ],
  [z.union([z.string(), Verdict]), '{"kind":"fail","file":"a","line":"3"}', /: line: .*number/],
  [z.union([z.number(), Verdict]), "[]", /\(the value\): expected number or object$/],
])(
  "the outcome has the last refusal, which names the nearest member: %#",
  async (schema, given, words) => {
    const { turn, outcome } = await task(schema);
    await turn.result("not JSON");
    await turn.result(given);
    turn.end();
    expect(await outcome).toMatchObject({
      kind: "unanswered",
      reason: expect.stringMatching(words),
    });
  },
);
