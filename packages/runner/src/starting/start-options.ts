import type { NewRun } from "@awf/client/internal";
import {
  AwfError,
  type Duration,
  type JsonObject,
  type Launch,
  messageOf,
  type OnLimit,
  parseDuration,
} from "@awf/core";
import { nestingProblem } from "@awf/core/internal";
import { z } from "zod";

/**
 * The options of `start`. Each means what the `awf run` flag of that name does. Paths are relative
 * to `cwd`.
 */
export interface StartOptions {
  /** The file whose default export is the workflow. */
  readonly file: string;
  /** The run's id. Default: the result of the workflow's `id` function, or else a new id. */
  readonly id?: string;
  /** The workflow's arguments, as JSON. awf checks them against the workflow's schema. */
  readonly args?: Readonly<Record<string, unknown>>;
  /** The project's folder. Default: the current one. */
  readonly cwd?: string;
  /** The folder of the record. Default: the configuration's, or `.awf/runs`. */
  readonly runRoot?: string;
  /** Environment variables to add to this process's. `undefined` removes one. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  /** How long the whole run may take. Default: no limit. */
  readonly timeout?: Duration;
  /** Interrupts the run once it has spent `{ tokens }` or `{ usd }`. Default: no limit. */
  readonly budget?: Launch["budget"];
  /** How many agents may work at once. Default: 8. */
  readonly maxAgents?: number;
  /** Whether agents `"wait"` or `"fail"` at a usage limit. Default: `"wait"`. */
  readonly onLimit?: OnLimit;
  /** The path of a JSON file that says what every agent may read, write and reach. */
  readonly sandbox?: string;
  /** The path of a file of scripts, which then play the agents. */
  readonly rehearse?: string;
  /** Has the project's workers run it, in place of this machine. Default: `false`. */
  readonly remote?: boolean;
}

const path = z.string().min(1);
const amount = z.number().positive();

const SCHEMA = z.strictObject({
  file: path,
  id: z.string().optional(),
  args: z.record(z.string(), z.unknown()).optional(),
  cwd: path.optional(),
  runRoot: path.optional(),
  env: z.record(z.string(), z.string().optional()).optional(),
  timeout: z.string().optional(),
  budget: z
    .union([z.strictObject({ tokens: amount }), z.strictObject({ usd: amount })], {
      error: "Give { tokens } or { usd }, over 0",
    })
    .optional(),
  maxAgents: z.int().positive().optional(),
  onLimit: z.enum(["wait", "fail"]).optional(),
  sandbox: path.optional(),
  rehearse: path.optional(),
  remote: z.boolean().optional(),
} satisfies Record<keyof StartOptions, z.ZodType>);

type Checked = Pick<StartOptions, "file" | "cwd" | "runRoot" | "env"> & { readonly run: NewRun };

/** Throws `usage`, naming each option that is wrong. */
export function checkStartOptions(given: StartOptions): Checked {
  const parsed = SCHEMA.safeParse(given);
  if (!parsed.success)
    throw new AwfError("usage", `The options are wrong:\n${z.prettifyError(parsed.error)}`);
  const { file, cwd, runRoot, env, timeout, args, ...flags } = parsed.data;
  const timeoutMs = timeout === undefined ? undefined : parseDuration(timeout, "`timeout`");
  return { file, cwd, runRoot, env, run: { ...flags, timeoutMs, args: asArgs(args) } };
}

/** The args as the record would store them. Throws `usage` unless they are a JSON object. */
export function asArgs(args: unknown = {}): JsonObject {
  if (typeof args !== "object" || args === null || Array.isArray(args))
    throw new AwfError("usage", '`args` must be a JSON object, such as {"ticket":"ABC-1"}.');
  const deep = nestingProblem("The args", args);
  if (deep) throw new AwfError("usage", deep);
  try {
    return JSON.parse(JSON.stringify(args));
  } catch (error) {
    throw new AwfError("usage", `The args are not JSON: ${messageOf(error)}`);
  }
}
