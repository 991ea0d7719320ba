import { configFileIn } from "@awf/client/coordinator";
import { runConfigWithinLimit } from "@awf/client/internal";
import { AwfError } from "@awf/core";
import type { Config } from "@awf/workflow";
import * as z from "zod";
import { isOrigin } from "../links/origin.ts";

export type ServeSettings = NonNullable<Config["serve"]>;

const ORIGIN = "must be a scheme and a host with no path, such as https://awf.example.com";
const PORT = "must be a whole number from 0 to 65535";

const SETTINGS = z.strictObject(
  {
    origin: z
      .string(ORIGIN)
      .refine(isOrigin, ORIGIN)
      .transform((origin) => new URL(origin).origin)
      .optional(),
    port: z.int(PORT).min(0, PORT).max(65_535, PORT).optional(),
    host: z.string("must be an address").trim().min(1, "is blank").optional(),
    service: z.boolean("must be true or false").optional(),
  },
  {
    error: (issue) =>
      issue.code === "unrecognized_keys"
        ? `has no option "${issue.keys[0]}". Its options are origin, port, host, service`
        : 'must be an object, such as { origin: "https://awf.example.com" }',
  },
);

/** The `serve` of the configuration in `file`. Throws `usage` on one that is wrong. */
export function checkServeSettings(serve: unknown, file: string): ServeSettings {
  const { data, error } = SETTINGS.safeParse(serve);
  if (data) return data;
  const [issue] = error.issues;
  const path = ["serve", ...(issue?.path ?? [])].join(".");
  throw new AwfError("usage", `\`${path}\` in ${file} ${issue?.message}.`);
}

/** Runs the project's configuration for `serve` alone, so that a mistake elsewhere in it does not matter. */
export async function readServeSettings(project: string): Promise<ServeSettings> {
  const file = configFileIn(project);
  if (file === undefined) return {};
  const { serve = {} } = Object(await runConfigWithinLimit(file)) as Config;
  return checkServeSettings(serve, file);
}
