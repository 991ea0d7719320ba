import type { Json, Question } from "@awf/core";
import { pickOption } from "@awf/core/internal";
import type { AnySchema } from "@awf/workflow";
import { describeFields, type Field, readValue } from "../schemas/fields.ts";
import { misuse } from "../schemas/misuse.ts";
import { checkSchema, fieldSchemaOf, jsonSchemaOf, parse } from "../schemas/schema.ts";

/** How many times a question is repeated after an invalid answer. */
const MOST_REPEATS = 3;

type Reading = { readonly value: Json | undefined } | { readonly problem: string };

export interface FieldQuestion extends Question {
  /** The field may be left empty. */
  readonly optional?: true;
}

/** Resolves to the line that was typed. Throws when nobody answers. */
type AskOne = (question: FieldQuestion) => Promise<string>;

export type Filled = { readonly value: unknown } | { readonly gaveUp: string };

/** One question for each field of an object's schema. */
export class Questionnaire {
  readonly #schema: AnySchema;
  readonly #fields: readonly Field[];

  /**
   * Throws if any field cannot be asked for, so that nobody answers half of the questions in vain.
   */
  constructor(schema: AnySchema) {
    checkSchema("The `schema` of wf.agents.human", schema);
    this.#schema = schema;
    this.#fields = describeFields(jsonSchemaOf(schema));
    if (this.#fields.length === 0) {
      throw misuse(
        "The `schema` of wf.agents.human must describe an object with some fields, as z.object({ … }) does.",
      );
    }
    const unaskable = this.#fields.find(
      ({ type, item }) => type === "json" || item?.type === "json" || item?.type === "array",
    );
    if (unaskable) {
      throw misuse(
        `The field "${unaskable.name}" cannot be asked on one line. Use text, a number, a boolean, an enum, or a list of those.`,
      );
    }
  }

  /** `lead` goes before the first question. */
  async fill(lead: string, askOne: AskOne): Promise<Filled> {
    const values = new Map<string, Json | undefined>();
    let toAsk = this.#fields;
    let preface = lead;
    for (let round = 0; ; round++) {
      for (const field of toAsk) {
        const reading = await this.#askField(field, preface, askOne);
        if ("problem" in reading) return { gaveUp: `${field.name}: ${reading.problem}` };
        values.set(field.name, reading.value);
        preface = "";
      }
      const given = [...values].filter(([, value]) => value !== undefined);
      const parsed = await parse(this.#schema, Object.fromEntries(given));
      if (parsed.ok) return { value: parsed.value };

      // Only a rule across several fields can fail here. Ask again for the fields that it names, or
      // else for all.
      preface = parsed.problems.join("; ");
      if (round === MOST_REPEATS) return { gaveUp: preface };
      const named = this.#fields.filter(({ name }) =>
        parsed.problems.some((problem) => problem.startsWith(`${name}:`)),
      );
      toAsk = named.length > 0 ? named : this.#fields;
    }
  }

  async #askField(field: Field, preface: string, askOne: AskOne): Promise<Reading> {
    const options = optionsOf(field);
    const optional = "value" in readLine(field, "") || undefined;
    let before = preface;
    for (let repeats = 0; ; repeats++) {
      const text = [before, field.description ?? field.name].filter(Boolean).join("\n");
      const line = (await askOne({ text, options, optional })).trim();
      const reading = await this.#check(field, readLine(field, line));
      if (!("problem" in reading) || repeats === MOST_REPEATS) return reading;
      before = `That will not do: ${reading.problem}.`;
    }
  }

  async #check({ name }: Field, reading: Reading): Promise<Reading> {
    const schema = fieldSchemaOf(this.#schema, name);
    if ("problem" in reading || reading.value === undefined || !schema) return reading;
    const parsed = await parse(schema, reading.value);
    return parsed.ok
      ? reading
      : { problem: parsed.problems.map((problem) => problem.replace(/^.*?: /, "")).join("; ") };
  }
}

function optionsOf(field: Field): string[] {
  if (field.type === "boolean") return ["yes", "no"];
  return (field.item ?? field).choices?.map(String) ?? [];
}

function readLine(field: Field, line: string): Reading {
  if (line === "" || line === "-") {
    if (!field.required) return { value: undefined };
    if (field.nullable) return { value: null };
    return field.item ? { value: [] } : { problem: "this one needs an answer" };
  }
  const { item } = field;
  if (!item) return readWord(field, line);
  if (/^(number|integer)$/.test(item.type) && /\d,\d{3}(\D|$)/.test(line)) {
    return { problem: `"${line}" could be one number or several; put a space after each comma` };
  }

  const values: Json[] = [];
  for (const word of line
    .split(",")
    .map((part) => part.trim())
    .filter(Boolean)) {
    const reading = readWord(item, word);
    if ("problem" in reading) return reading;
    values.push(reading.value ?? null);
  }
  return { value: values };
}

function readWord(field: Field, word: string): Reading {
  const options = optionsOf(field);
  const picked = pickOption(word, options);
  switch (field.type) {
    case "boolean":
      if (/^(y|yes|true|n|no|false)$/i.test(picked)) return { value: /^[yt]/i.test(picked) };
      return { problem: "answer yes or no" };
    case "enum": {
      const alike = options.filter((option) => option.toLowerCase() === picked.toLowerCase());
      const index = options.indexOf(alike.length === 1 ? (alike[0] ?? "") : picked);
      return index < 0
        ? { problem: `choose one of ${options.join(", ")}` }
        : { value: field.choices?.[index] };
    }
    case "number":
    case "integer": {
      const value = readValue(field, word);
      if (typeof value !== "string") return { value };
      return {
        problem: `"${word}" is not a plain number; write digits, with a point for decimals and no commas`,
      };
    }
    default:
      return { value: word };
  }
}
