import type { Call, Request } from "../wire.ts";

type Check = (value: unknown) => boolean;
type Shape = Readonly<Record<string, Check>>;

const isText: Check = (value) => typeof value === "string";
const isBoolean: Check = (value) => typeof value === "boolean";
const isTextOrNull: Check = (value) => value === null || isText(value);
const isOptionalText: Check = (value) => value === undefined || isText(value);
const isField: Check = (value) =>
  Array.isArray(value) && value.length === 2 && isText(value[0]) && isTextOrNull(value[1]);

function listOf(check: Check): Check {
  return (value) => Array.isArray(value) && value.every(check);
}

const message: Shape = {
  peer: isText,
  text: isText,
  awaitReply: isBoolean,
  timeout: isOptionalText,
  assume: isOptionalText,
  options: listOf(isText),
};

const shapes: Record<Call["command"], Shape> = {
  result: { fields: listOf(isField), text: isOptionalText },
  tool: { name: isText, fields: listOf(isField), text: isOptionalText },
  peers: { json: isBoolean },
  send: message,
  reply: message,
  ask: { text: isText, options: listOf(isText) },
};

const isCall: Check = (value) =>
  Object.entries(shapes).some(([name, shape]) =>
    fits(value, { ...shape, command: (command) => command === name }),
  );

/** Allows no key beyond the shape's, so the run can spread a call into its own commands. */
function fits(value: unknown, shape: Shape): boolean {
  if (typeof value !== "object" || value === null) return false;
  return (
    Object.keys(value).every((key) => Object.hasOwn(shape, key)) &&
    Object.entries(shape).every(([key, check]) => check(Reflect.get(value, key)))
  );
}

/** `undefined` unless the bytes are exactly a request. */
export function parseRequest(bytes: Uint8Array): Request | undefined {
  try {
    const value: unknown = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
    return fits(value, { turn: isTextOrNull, call: isCall }) ? (value as Request) : undefined;
  } catch {
    return undefined;
  }
}
