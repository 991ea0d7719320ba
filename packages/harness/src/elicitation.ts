import type { Json, JsonObject, Question } from "@awf/core";
import type { Answer } from "./contract.ts";
import { asArray, asObject, asString } from "./json.ts";

/** An MCP server's request for values from the user, as questions. */
export interface Elicitation {
  /**
   * One question for each field of the form. A form with no fields becomes a yes-or-no question.
   */
  readonly questions: readonly Question[];
  /** What to tell the server. A required field with no usable answer declines the whole form. */
  resultOf(
    answer: Answer,
  ): { readonly action: "accept"; readonly content: JsonObject } | { readonly action: "decline" };
}

interface Choice {
  readonly label: string;
  readonly value: string;
}

const YES_OR_NO: readonly string[] = ["yes", "no"];
const DECLINED = { action: "decline" } as const;

/** `schema` is the request's `requestedSchema`, and `url` the page that it wants the user to open. */
export function readElicitation(request: {
  readonly server: string;
  readonly message: string;
  readonly schema?: unknown;
  readonly url?: string;
}): Elicitation {
  const { server, message, url } = request;
  const form = objectOf(request.schema);
  const fields = Object.entries(objectOf(form.properties)).map(
    ([name, schema]) => [name, objectOf(schema)] as const,
  );
  const heading = [`The MCP server ${server} asks: ${message}`, url].filter(Boolean).join("\n");
  if (fields.length === 0) {
    return {
      questions: [{ text: heading, options: YES_OR_NO }],
      resultOf: (answer) =>
        answer.kind === "answers" && booleanOf(answer.answers[0] ?? "")
          ? { action: "accept", content: {} }
          : DECLINED,
    };
  }
  return {
    questions: fields.map(([name, field]) => ({
      text: `${heading}\n${describe(name, field)}`,
      options: field.type === "boolean" ? YES_OR_NO : choicesOf(field).map(({ label }) => label),
    })),
    resultOf(answer) {
      if (answer.kind !== "answers" || answer.answers.every((text) => text === null))
        return DECLINED;
      const given = fields.flatMap(([name, field], index) => {
        const text = answer.answers[index];
        const value = typeof text === "string" ? valueFor(field, text) : undefined;
        return value === undefined ? [] : [[name, value] as const];
      });
      const content = Object.fromEntries(given);
      const complete = asArray(form.required).every((name) => Object.hasOwn(content, String(name)));
      return complete ? { action: "accept", content } : DECLINED;
    },
  };
}

function describe(name: string, field: JsonObject): string {
  const form = { number: "a number", integer: "a whole number", array: "separate with commas" }[
    String(field.type)
  ];
  const label = [asString(field.title) ?? name, asString(field.description)].filter(Boolean);
  return label.join(": ") + (form ? ` (${form})` : "");
}

function choicesOf(field: JsonObject): Choice[] {
  const one = field.type === "array" ? objectOf(field.items) : field;
  const names = asArray(one.enumNames);
  return [
    ...asArray(one.enum).map((value, index) => ({ const: value, title: names[index] })),
    ...asArray(one.oneOf ?? one.anyOf).map(objectOf),
  ].map((choice) => ({ label: String(choice.title ?? choice.const), value: String(choice.const) }));
}

function valueFor(field: JsonObject, text: string): Json | undefined {
  const typed = text.trim();
  switch (field.type) {
    case "boolean":
      return booleanOf(typed);
    case "number":
    case "integer": {
      const fits = field.type === "integer" ? Number.isInteger : Number.isFinite;
      return typed !== "" && fits(Number(typed)) ? Number(typed) : undefined;
    }
    case "array": {
      const whole = chosen(field, typed);
      const picked = whole ? [whole] : typed.split(",").map((part) => chosen(field, part.trim()));
      return picked.every((value) => value !== undefined) ? picked : undefined;
    }
    default:
      return choicesOf(field).length > 0 ? chosen(field, typed) : text;
  }
}

function chosen(field: JsonObject, typed: string): string | undefined {
  const choices = choicesOf(field);
  const named = (fold: (text: string) => string): Choice | undefined =>
    choices.find(({ label, value }) => [label, value].map(fold).includes(fold(typed)));
  return (named((text) => text) ?? named((text) => text.toLowerCase()))?.value;
}

function booleanOf(text: string): boolean | undefined {
  if (/^(yes|y|true)[.!]?$/i.test(text.trim())) return true;
  return /^(no|n|false)[.!]?$/i.test(text.trim()) ? false : undefined;
}

function objectOf(value: unknown): JsonObject {
  return asObject(value) ?? {};
}
