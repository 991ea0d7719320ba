import { stat } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import {
  asArray,
  asObject,
  HarnessError,
  type JsonObject,
  readSettings,
  type SessionOptions,
} from "@awf/harness";
import { type ParseError, parse } from "jsonc-parser";

/**
 * Users report that a plugin gets these events only if the user's own `hooks.json` has them too.
 */
const NEEDED: readonly string[] = ["beforeSubmitPrompt", "stop"];
const DOES_NOTHING = [{ command: "echo {}" }];

/** Relative to a home or a project. */
export const HOOKS_FILE = ".cursor/hooks.json";

/** The smallest `hooks.json` with which cursor can run in a pane. */
export const LEAST_HOOKS: string = JSON.stringify({
  version: 1,
  hooks: Object.fromEntries(NEEDED.map((name) => [name, DOES_NOTHING])),
});

/** Rejects, and says what to add, when awf would never hear a turn in a pane begin or end. */
export async function checkUserHooks({ cwd, env }: SessionOptions): Promise<void> {
  const file = join(env.HOME || homedir(), HOOKS_FILE);
  const [own, project] = await Promise.all([readHooks(file), readHooks(join(cwd, HOOKS_FILE))]);
  const has = (name: string) => (found: Found) =>
    typeof found === "object" && asArray(found[name]).length > 0;
  const missing = NEEDED.filter((name) => ![own, project].some(has(name)));
  if (missing.length === 0) return;

  const entries = missing.map((name) => `"${name}": ${JSON.stringify(DOES_NOTHING)}`).join(", ");
  const add = `these under "hooks": ${entries}`;
  const advice =
    own === "absent"
      ? `Create ${file} with: ${LEAST_HOOKS}`
      : own === "unreadable"
        ? `${file} cannot be read as JSON. Repair it, and see that it has ${add}`
        : `In ${file}, add ${add}`;
  const reason =
    "cursor cannot run in a pane yet: it tells awf that a turn begins or ends only if you have " +
    `a hook of your own for ${missing.join(" and ")}. ${advice}`;
  throw new HarnessError({ reason, retryable: false });
}

type Found = JsonObject | "absent" | "unreadable";

/** People's editors leave comments and trailing commas in the file. */
async function readHooks(file: string): Promise<Found> {
  const found = await stat(file).catch(() => undefined);
  if (!found) return "absent";
  // An agent can leave a FIFO there, which would never be read to its end.
  const text = found.isFile() ? await readSettings(file).catch(() => undefined) : undefined;
  if (text?.trim() === "") return "absent";
  const errors: ParseError[] = [];
  const json = asObject(parse(text ?? "", errors, { allowTrailingComma: true }));
  return json && errors.length === 0 ? (asObject(json.hooks) ?? {}) : "unreadable";
}
