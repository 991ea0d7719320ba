import { mkdir, mkdtemp, realpath, symlink, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { HarnessError, type SessionOptions } from "@awf/harness";
import { messageOf } from "@awf/harness/internal";

const PLUGIN = "awf";

export interface LinkedSkills {
  readonly flags: readonly string[];
  /** The folders that the agent must be allowed to read. */
  readonly readable: readonly string[];
}

/** Links the skills into a plugin in `scratch`, which claude loads for one process alone. */
export async function linkSkills({ skills, scratch }: SessionOptions): Promise<LinkedSkills> {
  if (skills.length === 0) return { flags: [], readable: [] };
  try {
    const plugin = await mkdtemp(join(scratch, "skills-"));
    await Promise.all([".claude-plugin", "skills"].map((folder) => mkdir(join(plugin, folder))));
    await writeFile(join(plugin, ".claude-plugin/plugin.json"), JSON.stringify({ name: PLUGIN }));
    for (const { name, path } of skills) await symlink(path, join(plugin, "skills", name));
    // claude checks a path both as it is written and with its links followed.
    const readable = [plugin, ...(await Promise.all(skills.map(({ path }) => realpath(path))))];
    return { flags: [`--plugin-dir=${plugin}`], readable };
  } catch (cause) {
    const reason = `Could not give claude its skills: ${messageOf(cause)}`;
    throw new HarnessError({ reason, retryable: false }, { cause });
  }
}
