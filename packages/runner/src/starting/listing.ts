import { relative } from "node:path";
import { AwfError, type Launch, messageOf } from "@awf/core";
import { isSamePath } from "@awf/files/internal";
import type { Workflow } from "@awf/workflow";
import { admitWorkflow } from "../hosting/workflow-process.ts";
import type { ListedFile } from "../loading/listed-files.ts";
import { loadConfig, type Settings } from "../loading/load-config.ts";
import type { LoadOptions } from "../loading/load-file.ts";
import { readSandboxFile } from "../sandboxing/sandbox-file.ts";

type Listing = Pick<Settings, "workflows" | "runRoot">;

export interface Startable {
  readonly workflow: Workflow;
  readonly file: string;
  readonly sandbox?: Launch["sandbox"];
}

/** A fault in the project's files is not the caller's, so here its code is `load` and not `usage`. */
function projectFault(error: unknown): AwfError {
  return new AwfError("load", messageOf(error), { cause: error });
}

export function loadListing(loading: LoadOptions): Promise<Listing> {
  return loadConfig(loading.base, loading).catch((error) => Promise.reject(projectFault(error)));
}

/**
 * Loads every listed file, since a workflow's name is only in its code. A broken file stops no
 * other.
 */
export async function findListed(
  name: string,
  { workflows }: Listing,
  loading: LoadOptions,
): Promise<Startable> {
  const found: (ListedFile & { readonly workflow: Workflow })[] = [];
  const failures: string[] = [];
  for (const entry of workflows) {
    try {
      const { workflow } = await admitWorkflow(relative(loading.base, entry.file), loading);
      if (workflow.meta.name === name) found.push({ ...entry, workflow });
    } catch (error) {
      failures.push(messageOf(error));
    }
  }
  const [match, rival] = found;
  if (!match) throw failures.length > 0 ? projectFault(failures.join("\n")) : notListed(name);
  if (rival)
    throw projectFault(
      `\`workflows\` has two entries for ${name}: ${match.file} and ${rival.file}. Remove one, or rename its workflow.`,
    );
  return { ...match, sandbox: sandboxOf(match) };
}

function sandboxOf({ sandbox }: ListedFile): Launch["sandbox"] {
  if (sandbox?.spec) return { file: sandbox.file, spec: sandbox.spec };
  try {
    return sandbox && readSandboxFile(sandbox.file);
  } catch (error) {
    throw projectFault(error);
  }
}

export function isListed(file: string | undefined, { workflows }: Listing): boolean {
  return file !== undefined && workflows.some((entry) => isSamePath(entry.file, file));
}

export function notListed(name: string): AwfError {
  return new AwfError(
    "not-listed",
    `${JSON.stringify(name)} is not a listed workflow. Add its file to \`workflows\` in awf.config.ts.`,
  );
}
