import { ownEnvironment } from "../environment.ts";
import { type GitOptions, git } from "../git.ts";
import { isAncestor } from "../history.ts";
import { objectId } from "../object-id.ts";

/** Two commits or trees, by id. No worktree is read, so none need exist. */
export interface DiffRange {
  /** A folder in the user's own checkout. */
  readonly repository: string;
  readonly from: string;
  readonly to: string;
  readonly env?: GitOptions["env"];
}

export interface ChangedFile {
  readonly path: string;
  readonly status: "added" | "modified" | "deleted" | "renamed";
  readonly renamedFrom?: string;
  /** Lines. A binary file has none. */
  readonly insertions: number;
  readonly deletions: number;
  readonly binary?: true;
}

const STATUSES: Readonly<Record<string, ChangedFile["status"]>> = {
  A: "added",
  D: "deleted",
  R: "renamed",
};

export async function changedFiles(range: DiffRange): Promise<ChangedFile[]> {
  const args = diffTree(range, ["--raw", "--numstat", "-z"]);
  const fields = (await git(args, await atTop(range))).split("\0").reverse();
  const next = (): string => fields.pop() ?? "";
  // git lists every file with its status, and then every file again with its counts.
  const named: Pick<ChangedFile, "path" | "status" | "renamedFrom">[] = [];
  while (fields.at(-1)?.startsWith(":")) {
    const status = STATUSES[next().split(" ").at(-1)?.charAt(0) ?? ""] ?? "modified";
    const renamedFrom = status === "renamed" ? next() : undefined;
    named.push({ path: next(), status, renamedFrom });
  }
  return named.map((file) => {
    const [added, removed] = next().split("\t");
    if (file.status === "renamed") fields.splice(-2);
    if (added === "-") return { ...file, insertions: 0, deletions: 0, binary: true };
    return { ...file, insertions: Number(added), deletions: Number(removed) };
  });
}

/**
 * The patch's bytes, as git writes them. With `binary`, the patch includes binary files for
 * `git apply`.
 */
export async function* patchOf(range: DiffRange, binary: boolean): AsyncIterable<Uint8Array> {
  const { cwd, env = process.env } = await atTop(range);
  const { execa } = await import("execa");
  const child = execa("git", diffTree(range, ["--patch", ...(binary ? ["--binary"] : [])]), {
    cwd,
    // GIT_DIFF_OPTS can remove the lines of context, without which a patch does not apply.
    env: { ...ownEnvironment(env), GIT_DIFF_OPTS: undefined },
    extendEnv: false,
    stdin: "ignore",
    buffer: { stdout: false },
    reject: false,
  });
  try {
    yield* child.stdout;
    const { failed, stderr, shortMessage } = await child;
    if (failed) throw new Error(stderr || shortMessage);
  } finally {
    child.kill();
  }
}

/** The first of `commits` that is in the history of `to`. */
export async function firstAncestor(
  range: Omit<DiffRange, "from">,
  commits: readonly string[],
): Promise<string | undefined> {
  const options = { cwd: range.repository, env: range.env };
  const run = (args: readonly string[]) => git([NO_REPLACING, ...args], options);
  for (const commit of commits) if (await isAncestor(run, commit, range.to)) return commit;
  return undefined;
}

/** A ref under `refs/replace`, which an agent can write, would put other files in a commit's place. */
const NO_REPLACING = "--no-replace-objects";

function diffTree({ from, to }: DiffRange, format: readonly string[]): string[] {
  const plain = ["--no-ext-diff", "--no-textconv", "--no-color", "--ignore-submodules=none"];
  const command = [NO_REPLACING, "-c", "core.fsmonitor=false", "diff-tree", "-r", "-M"];
  return [...command, ...plain, ...format, objectId(from), objectId(to), "--"];
}

/** In a subfolder, git would show only the changes there. */
async function atTop({ repository, env }: DiffRange): Promise<GitOptions> {
  return { cwd: await git(["rev-parse", "--show-toplevel"], { cwd: repository, env }), env };
}
