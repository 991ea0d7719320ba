import { jsonSchemaOf } from "@awf/engine/internal";
import { defineWorkflow, tool, z } from "@awf/workflow";
import { Type as Old } from "@sinclair/typebox";
import fc from "fast-check";
import Type from "typebox";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { answer, testWorkflow } from "./index.ts";

const flow = (run, fields = {}) => defineWorkflow({ meta: { name: "flow" }, run, ...fields });
const object = (properties, more = {}) => ({ type: "object", properties, ...more });

const judging = (schema) =>
  flow(async (wf) => {
    const judge = await wf.agents.open({ key: "judge", runtime: "codex" });
    return (await judge.run({ prompt: "Judge.", schema })).outcome.value;
  });

/** What a step makes of `value`, or else why it refuses. */
async function through(result, value) {
  const run = await testWorkflow(
    flow((wf) => wf.step("check", { result }, () => value).catch(({ message }) => message)),
  );
  return typeof run.value === "string" ? run.value.replace(/^.*fit its schema: /, "") : run.value;
}

const verdictOf = (T) =>
  T.Object({
    risk: T.Union([T.Literal("low"), T.Literal("high")], { description: "How risky" }),
    tries: T.Integer({ minimum: 1, default: 3 }),
  });

describe.each([
  ["TypeBox 1", verdictOf(Type)],
  ["TypeBox 0.34", verdictOf(Old)],
  [
    "a JSON Schema",
    {
      $schema: "http://json-schema.org/draft-07/schema#",
      $ref: "#/definitions/verdict",
      definitions: {
        risk: { enum: ["low", "high"] },
        verdict: object(
          {
            risk: { $ref: "#/definitions/risk", description: "How risky" },
            tries: { type: "integer", minimum: 1, default: 3 },
          },
          { required: ["risk"] },
        ),
      },
    },
  ],
])("%s", (_, schema) => {
  const given = { risk: "low" };
  const filled = { risk: "low", tries: 3 };

  test("describes args, events, stages, steps and state, before and after a park", async () => {
    const workflow = flow(
      async (wf, args) => {
        const staged = await wf.stage("a", { result: schema }, () => given);
        const stepped = await wf.step("b", { result: schema }, () => given);
        const state = wf.state("c", given, { schema });
        const [event] = await wf.receive();
        return [args, staged, stepped, state.get(), event.data];
      },
      { args: schema, events: { judged: schema } },
    );
    const events = [{ name: "judged", data: given, after: "1h" }];
    const run = await testWorkflow(workflow, { args: given, events });
    expect(run.value).toEqual(Array(5).fill(filled));
    expect(given).toEqual({ risk: "low" });
  });

  test("checks an agent's result and a tool's input", async () => {
    const file = tool({ description: "Files it.", input: schema, handler: ({ tries }) => tries });
    const calls = [];
    const judge = answer(schema, async (turn) => {
      calls.push(await turn.tool("file", given), await turn.tool("file", { ...given, tries: 0 }));
      return given;
    });
    const workflow = flow(async (wf) => {
      const agent = await wf.agents.open({ key: "judge", runtime: "codex", tools: { file } });
      return (await agent.run({ prompt: "Judge.", schema })).outcome.value;
    });
    const run = await testWorkflow(workflow, { agents: { judge } });
    expect(run.value).toEqual(filled);
    expect(calls).toMatchObject([{ value: 3 }, { code: "invalid-input" }]);
  });

  test("asks a person one field at a time, and again after a bad answer", async () => {
    const asked = [];
    const lines = ["high", "0", ""];
    const ask = ({ text }) => lines[asked.push(text) - 1];
    const run = await testWorkflow(flow((wf) => wf.agents.human("Well?", { schema, ask })));
    expect(run.value).toEqual({ risk: "high", tries: 3 });
    expect(asked).toEqual([
      "Well?\nHow risky",
      "tries",
      "That will not do: expected at least 1.\ntries",
    ]);
  });

  test("refuses args that do not fit, by name", async () => {
    const workflow = flow(() => 1, { args: schema });
    await expect(testWorkflow(workflow, { args: {} })).rejects.toThrow("risk: is required");
    const args = { ...given, trys: 1 };
    await expect(testWorkflow(workflow, { args })).rejects.toThrow('no argument "trys"');
  });
});

const treeOf = () =>
  Old.Recursive((tree) => Old.Object({ size: Old.Number({ default: 1 }), parts: Old.Array(tree) }));
const TREE = Type.Cyclic(
  { T: Type.Object({ size: Type.Number({ default: 1 }), parts: Type.Array(Type.Ref("T")) }) },
  "T",
);
const SHAPE = Type.Union([
  Type.Object({ kind: Type.Literal("dot") }),
  Type.Object({ kind: Type.Literal("box"), side: Type.Number({ default: 1 }) }),
]);
const NOTE = { $ref: "#/$defs/note", $defs: { note: object({ text: { default: "" } }) } };

test.each([
  [
    "an object that is left out",
    object({ a: object({ b: { default: 1 } }, { default: {} }) }),
    {},
    { a: { b: 1 } },
  ],
  [
    "the member of a union that fits",
    Type.Array(SHAPE),
    [{ kind: "dot" }, { kind: "box" }],
    [{ kind: "dot" }, { kind: "box", side: 1 }],
  ],
  [
    "a recursive type",
    treeOf(),
    { parts: [{ parts: [] }] },
    { size: 1, parts: [{ size: 1, parts: [] }] },
  ],
  [
    "a cyclic type in a tuple",
    Type.Tuple([TREE, TREE]),
    [{ parts: [] }, { size: 2, parts: [] }],
    [
      { size: 1, parts: [] },
      { size: 2, parts: [] },
    ],
  ],
  [
    "a schema inside another, with its own $defs",
    object({ note: NOTE }),
    { note: {} },
    { note: { text: "" } },
  ],
  [
    "a record",
    Type.Record(Type.String(), SHAPE),
    { a: { kind: "box" } },
    { a: { kind: "box", side: 1 } },
  ],
  [
    "a field named as Object's are",
    object({ constructor: { default: 1 } }),
    { more: 2 },
    { constructor: 1, more: 2 },
  ],
])("defaults are filled in for %s", async (_, schema, given, value) => {
  expect(JSON.stringify(await through(schema, given))).toBe(JSON.stringify(value));
});

test.each([
  [
    "1.side: expected number, received string",
    Type.Array(SHAPE),
    [{ kind: "dot" }, { kind: "box", side: "2" }],
  ],
  ['risk: expected "low" or "high"', verdictOf(Type), { risk: "none" }],
  ['kind: expected "dot" or "box"', SHAPE, { kind: "line" }],
  ["parts.0.parts: is required", TREE, { parts: [{}] }],
  [
    "a/b ü: expected string or null, received array",
    object({ "a/b ü": { type: "string", nullable: true } }),
    { "a/b ü": [] },
  ],
  [
    "b: is not in the schema, so leave it out",
    { anyOf: [object({ a: {} }, { additionalProperties: false }), { type: "null" }] },
    { a: 1, b: 2 },
  ],
  ["1: is not in the schema, so leave it out", Type.Tuple([Type.Number()]), [1, 2]],
  [
    'at: expected text in the format "date-time"',
    object({ at: { format: "date-time" } }),
    { at: "today" },
  ],
  ['(the value): expected text that matches "^v\\\\d"', Type.String({ pattern: /^v\d/ }), "1"],
  [
    '0: expected one of "a"|"b"; 1: expected one of "a"|"b"',
    Type.Array(Type.Enum(["a", "b"])),
    [1, 2],
  ],
  ["(the value): expected a value, received nothing", Type.Number(), undefined],
])("a value that does not fit is told: %s", async (message, schema, value) => {
  expect(await through(schema, value)).toBe(message);
});

test.each([
  ['it has "summary", which is no keyword', { summary: "string" }],
  ["must be a zod schema, such as z.object(", { summary: z.string() }],
  ["must be a zod schema", { title: "string", description: "string" }],
  ["must be a zod schema", Type.String],
  ['`properties.a` must be a schema, such as { type: "number" }', object({ a: "number" })],
  ["`properties.a` is a zod schema", object({ a: z.string() })],
  ['Did you mean "minLength"?', { type: "string", minLenght: 1 }],
  ['Did you mean "minimum"', { type: "number", min: 1 }],
  ['Did you mean "$ref"?', { type: "object", $dynamicRef: "#a" }],
  ['it has "summary"', { type: "string", summary: "string" }],
  ['it has "summary"', object({}, { summary: { type: "string" } })],
  ['it has "fields"', { type: "object", fields: { a: { type: "string" } } }],
  ['it has "name"', { name: "verdict", strict: true, schema: object({}) }],
  ["use Type.Optional", Type.Union([Type.String(), Type.Undefined()])],
  ['`type` is "str", and must be one of', { type: "str" }],
  ["`properties.a.required` must be a list of names", object({ a: { required: true } })],
  ["`pattern` is wrong: Invalid regular expression", { pattern: "(" }],
  [
    '`items.$ref` names "other.json", which is not in this schema',
    { items: { $ref: "other.json" } },
  ],
  ["refers only to itself", { anyOf: [{ $ref: "#" }] }],
  ["`properties.a.default` does not fit", object({ a: { type: "number", default: "3" } })],
  ["`properties.next.default` never ends", object({ next: { $ref: "#", default: {} } })],
  ['use a string with the format "date-time"', Old.Date()],
  ["has a refinement or a codec", Type.Refine(Type.Number(), (n) => n > 0)],
])("a wrong schema costs no turn, and is told: %s", async (message, schema) => {
  const run = await testWorkflow(judging(schema));
  expect(run.ending.reason).toContain("The `schema` of judge.run");
  expect(run.ending.reason).toContain(message);
});

test.each([
  ["a nullable enum", { type: "string", enum: ["a"], nullable: true }, null, "b"],
  ["a nullable union", { oneOf: [{ type: "string" }, { type: "array" }], nullable: true }, null, 1],
  [
    "OpenAPI's components",
    {
      ...object({ pet: { allOf: [{ $ref: "#/components/schemas/Pet" }], nullable: true } }),
      components: { schemas: { Pet: object({}, { xml: { name: "pet" }, example: {} }) } },
    },
    { pet: null },
    { pet: 1 },
  ],
  ["draft 4", { id: "n", type: "number", minimum: 0, exclusiveMinimum: true }, 1, 0],
  ["an editor's keywords", { enum: [1], markdownDescription: "One", enumNames: ["One"] }, 1, 2],
  ["needless escapes", { pattern: "^[\\w-.]+\\@\\d\\-\\.$" }, "a-b.c@1-.", "a,b@1-."],
  ["Type.Unsafe with options", Type.Unsafe({ type: "number", max: 0 }), 1, "1"],
])("a schema that was written for another tool works: %s", async (_, schema, good, bad) => {
  const result = object({ it: schema }, { components: schema.components });
  expect(await through(result, { it: good })).toEqual({ it: good });
  expect(await through(result, { it: bad })).toMatch(/^it\b.*: /);
});

test("the fields of an intersection are args", async () => {
  const args = Type.Intersect([verdictOf(Type), Type.Object({ file: Type.String() })]);
  const run = await testWorkflow(
    flow((_, given) => given, { args }),
    { args: { risk: "low", file: "a" } },
  );
  expect(run.value).toEqual({ risk: "low", tries: 3, file: "a" });
});

test("a schema is described in one way, whatever built it and whichever id it got", () => {
  expect(treeOf().$id).not.toBe(treeOf().$id);
  const described = (schema) => JSON.stringify(jsonSchemaOf(schema));
  expect(described(treeOf())).toBe(described(treeOf()));
  expect(described(verdictOf(Old))).toBe(described(verdictOf(Type)));
});

test("a zod schema and its JSON Schema take the same values", async () => {
  const { schema } = fc.letrec((tie) => ({
    schema: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(z.string().min(1), z.int(), z.null(), z.enum(["a", "b"]), z.boolean()),
      tie("schema").map((item) => z.array(item)),
      fc.tuple(tie("schema"), tie("schema")).map((members) => z.union(members)),
      fc
        .tuple(tie("schema"), tie("schema"))
        .map(([a, b]) => z.strictObject({ a, b: b.optional() })),
    ),
  }));
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 2 },
      fc.constantFrom("", "a", 1, 1.5, null, true),
      fc.array(tie("value"), { maxLength: 2 }),
      fc.dictionary(fc.constantFrom("a", "b", "c"), tie("value"), { noNullPrototype: true }),
    ),
  }));
  const cases = fc.sample(fc.tuple(schema, value), { seed: 1, numRuns: 400 });
  const run = await testWorkflow(
    flow((wf) =>
      cases.map(([zod, given], at) => {
        const plain = JSON.parse(JSON.stringify(z.toJSONSchema(zod, { reused: "ref" })));
        try {
          wf.state(`s${at}`, given, { schema: plain });
          return true;
        } catch ({ message }) {
          return /does not fit.*: \S/.test(message) ? false : message;
        }
      }),
    ),
  );
  expect(run.value).toEqual(cases.map(([zod, given]) => zod.safeParse(given).success));
  expect(run.value.filter(Boolean).length).toBeGreaterThan(10);
});

test.each([
  ["prepare", "Did you mean `args`? `run` gets only the arguments that it declares"],
  ["onchange", "Did you mean `onChange`?"],
  ["description", "It goes inside `meta`."],
  ["presentation", "The nearest that awf knows is `present`"],
])("the unknown field %s gets one warning, and the workflow runs", async (field, advice) => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const workflow = flow(() => 1, { [field]: {} });
  await testWorkflow(workflow);
  expect((await testWorkflow(workflow)).value).toBe(1);
  const warning = `has an unknown field \`${field}\`, which is ignored. ${advice}`;
  expect(warn.mock.calls).toEqual([[expect.stringContaining(warning)]]);
});

test("an unknown field of `meta` gets a warning too", async () => {
  const child = flow(() => 1, { meta: { name: "child", args: {}, descripton: "" } });
  const run = await testWorkflow(flow((wf) => wf.call(child, {})));
  expect(run.logs.map(({ message }) => message)).toEqual([
    expect.stringContaining("`args`, which is ignored. It goes outside `meta`."),
    expect.stringContaining("Did you mean `description`?"),
  ]);
});

test("a child's unknown field is logged once", async () => {
  const child = flow(() => 1, { arg: {} });
  const run = await testWorkflow(
    flow((wf) => wf.parallel(["a", "b"], (key) => wf.call(child, {}, { key }))),
  );
  expect(run.logs).toMatchObject([{ message: expect.stringContaining("Did you mean `args`?") }]);
});

test("a child is handed the very agent that its args hold, and refuses a function", async () => {
  const run = await testWorkflow(
    flow(async (wf) => {
      const agent = await wf.agents.open({ key: "a", runtime: "codex" });
      const child = flow((_, args) => args.agent === agent, {
        args: Type.Object({ agent: Type.Any() }),
      });
      const refused = wf
        .call(child, { agent: () => 1 }, { key: "bad" })
        .catch(({ message }) => message);
      return [await refused, await wf.call(child, { agent })];
    }),
  );
  expect(run.value).toEqual([expect.stringContaining("holds a function"), true]);
});
