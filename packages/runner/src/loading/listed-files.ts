import { dirname, resolve } from "node:path";
import { AwfError, messageOf, type SandboxSpec } from "@awf/core";
import { checkOptions, checkSandbox } from "@awf/engine/internal";
import type { ListedWorkflow } from "@awf/workflow";

/** One of the configuration's `workflows`, with absolute paths. */
export interface ListedFile {
  readonly file: string;
  /** If `spec` is absent, it has yet to be read from `file`. */
  readonly sandbox?: { readonly file: string; readonly spec?: SandboxSpec };
}

/** Throws `usage` on a list that is wrong. Reads no file, so a missing one stops only its own runs. */
export function listedFiles(configFile: string, given: unknown = []): ListedFile[] {
  const what = `\`workflows\` in ${configFile}`;
  const wrong = () =>
    new AwfError(
      "usage",
      `${what} must be a list of files, as in ["./pr.ts", { file: "./fix.ts", sandbox: { write: ["."] } }].`,
    );
  const whole = (path: unknown) => {
    if (typeof path !== "string" || path === "") throw wrong();
    return resolve(dirname(configFile), path);
  };
  if (!Array.isArray(given)) throw wrong();
  return given.map((entry: string | ListedWorkflow) => {
    if (typeof entry !== "object" || entry === null) return { file: whole(entry) };
    const { file, sandbox } = entry;
    try {
      checkOptions(`An entry of ${what}`, entry, ["file", "sandbox"]);
      if (sandbox === undefined) return { file: whole(file) };
      if (typeof sandbox === "string")
        return { file: whole(file), sandbox: { file: whole(sandbox) } };
      checkSandbox(`A \`sandbox\` of ${what}`, sandbox);
      return { file: whole(file), sandbox: { file: configFile, spec: sandbox } };
    } catch (error) {
      throw new AwfError("usage", messageOf(error));
    }
  });
}
