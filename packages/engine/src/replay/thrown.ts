import { AwfError, type Json, messageOf, type StepError } from "@awf/core";
import {
  ChildStoppedError,
  CommandFailedError,
  type ErrorClass,
  NobodyAnsweredError,
} from "@awf/workflow";
import { toJson } from "../schemas/to-json.ts";

const BUILT_IN: readonly ErrorClass[] = [
  EvalError,
  RangeError,
  ReferenceError,
  SyntaxError,
  TypeError,
  URIError,
  AggregateError,
  DOMException,
  AwfError,
  NobodyAnsweredError,
  CommandFailedError,
  ChildStoppedError,
];
const DEEPEST_CAUSE = 8;
/**
 * In characters of JSON. A longer field, such as a whole response, is left out. A longer message is
 * truncated.
 */
const LONGEST_FIELD = 256 * 1024;

/** The step whose error came back without the workflow's own class, and that class. */
export interface LostClass {
  readonly id: string;
  readonly className: string;
}

const lost = new WeakMap<Error, LostClass>();

/** What the record keeps of a thrown value. Never throws. */
export function describeError(error: unknown, depth = 0): StepError {
  const { name, code, cause, errors } = (error ?? {}) as Partial<AwfError & AggregateError>;
  const described = {
    name: typeof name === "string" ? name : "Error",
    message: messageOf(error).slice(0, LONGEST_FIELD),
    code: typeof code === "string" ? code : undefined,
  };
  if (!(error instanceof Error)) return { ...described, thrown: { value: jsonOrNothing(error) } };

  const deeper = depth < DEEPEST_CAUSE;
  const isAggregate = error instanceof AggregateError && Array.isArray(errors);
  const fields = Object.keys(error)
    .filter((key) => !["name", "message", "stack", "cause"].includes(key))
    .flatMap((key) => {
      const value = jsonOrNothing(error[key as keyof Error]);
      return value === undefined ? [] : [[key, value] as const];
    });
  return {
    ...described,
    classes: classesOf(error),
    fields: fields.length > 0 ? Object.fromEntries(fields) : undefined,
    cause: deeper && cause !== undefined ? describeError(cause, depth + 1) : undefined,
    errors:
      deeper && isAggregate ? errors.map((each) => describeError(each, depth + 1)) : undefined,
  };
}

/**
 * Rebuilds a recorded error, with its nearest class that is built in or among `own`. Runs no
 * constructor of `own`.
 */
export function restoreError(recorded: StepError, own: readonly ErrorClass[] = []): unknown {
  const { name, message, code, fields, cause, errors, thrown } = recorded;
  if (thrown) return structuredClone(thrown.value);
  const known = [...own, ...BUILT_IN];
  const names = recorded.classes ?? [name];
  const kind = names.flatMap((each) => known.find((known) => known.name === each) ?? []).at(0);

  const error = bareError(recorded, names);
  if (kind) Object.setPrototypeOf(error, kind.prototype);
  const define = (key: string, value: unknown, enumerable: boolean): void => {
    Object.defineProperty(error, key, { value, enumerable, writable: true, configurable: true });
  };
  if (error.name !== name) define("name", name, true);
  if (code !== undefined) define("code", code, true);
  for (const [key, value] of Object.entries(fields ?? {}))
    define(key, structuredClone(value), true);
  if (cause) define("cause", restoreError(cause, own), false);
  if (errors)
    define(
      "errors",
      errors.map((each) => restoreError(each, own)),
      false,
    );
  error.stack = `${name}: ${message}`;
  return error;
}

/**
 * Like `restoreError`, for the error of the step `id`. Notes the class for `lostClassOf` if it
 * cannot be restored.
 */
export function restoreStepError(
  id: string,
  recorded: StepError,
  own?: readonly ErrorClass[],
): unknown {
  const error = restoreError(recorded, own);
  // Format 1 kept no class, and a class that sets no `name` looks like a plain Error.
  const className =
    recorded.classes?.[0] ?? (recorded.name === "Error" ? "YourError" : recorded.name);
  if (error instanceof Error && className !== error.constructor.name)
    lost.set(error, { id, className });
  return error;
}

export function lostClassOf(error: unknown): LostClass | undefined {
  return error instanceof Error ? lost.get(error) : undefined;
}

/** `DOMException` and `AwfError` have hidden fields, which only their constructors can make. */
function bareError({ name, message, code = "" }: StepError, classes: readonly string[]): Error {
  if (classes.includes(DOMException.name)) return new DOMException(message, name);
  return classes.includes(AwfError.name) ? new AwfError(code, message) : new Error(message);
}

function classesOf(error: Error): string[] {
  const names: string[] = [];
  let prototype: object | null = Object.getPrototypeOf(error);
  while (prototype && prototype !== Object.prototype) {
    names.push(prototype.constructor.name);
    prototype = Object.getPrototypeOf(prototype);
  }
  return names;
}

function jsonOrNothing(value: unknown): Json | undefined {
  try {
    const json = toJson(value, "A field", "allowed");
    return (JSON.stringify(json)?.length ?? 0) <= LONGEST_FIELD ? json : undefined;
  } catch {
    return undefined;
  }
}
