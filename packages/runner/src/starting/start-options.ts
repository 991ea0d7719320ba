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

/** Each path is relative to `cwd`. An option means what `awf run`'s flag of that name does. */
export interface StartOptions {
  /** The file whose default export is the workflow. */
  readonly file: string;
  /** Default: the workflow's own, or a new one. */
  readonly id?: string;
  /** JSON, which is checked against the workflow's schema. */
  readonly args?: Readonly<Record<string, unknown>>;
  /** The project's folder. Default: the current one. */
  readonly cwd?: string;
  /** The folder of the record. Default: the configuration's, or `.awf/runs`. */
  readonly runRoot?: string;
  /** Variables on top of this process's. `undefined` removes one. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  /** The run's deadline. */
  readonly timeout?: Duration;
  readonly budget?: Launch["budget"];
  readonly maxAgents?: number;
  /** Default: `"wait"`. */
  readonly onLimit?: OnLimit;
  /** A JSON file of what every agent may read, write and reach. */
  readonly sandbox?: string;
  /** A file of scripts to play in place of the agents. */
  readonly rehearse?: string;
  /** Have the workers run it. */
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

/** What the record would hold of them. Throws `usage` unless that is a JSON object. */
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
