import { execFile } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { saveCheckpoint } from "../../../packages/git/dist/internal.js";
import { atMost, ms } from "../report.mjs";
import { medians, time } from "../sampling.mjs";

const FOLDERS = 1000;
const FILES_IN_EACH = 20;

/**
 * A worktree of 20,000 files, of which one is edited and one added before each sample. Both
 * contenders are called from this process. `confined` is a worktree that a sandboxed agent has written.
 */
export async function measure({ folder }) {
  const [repository, path] = [join(folder, "project"), join(folder, "worktree")];
  const git = (cwd, ...args) => promisify(execFile)("git", args, { cwd });
  for (let n = 0; n < FOLDERS; n++) {
    const inner = join(repository, `package-${n % 40}`, `module-${n}`);
    mkdirSync(inner, { recursive: true });
    for (let file = 0; file < FILES_IN_EACH; file++)
      writeFileSync(join(inner, `file-${file}.ts`), `export const n = ${n}.${file};\n`);
  }
  const settings = ["-c", "user.name=bench", "-c", "user.email=bench@example.com", "-c", "gc.auto=0"];
  await git(repository, "init", "-q");
  await git(repository, "add", "-A");
  await git(repository, ...settings, "commit", "-q", "-m", "first");
  await git(repository, "repack", "-adq");
  await git(repository, "worktree", "add", "-q", "-b", "topic", path);

  let edits = 0;
  const afterEdit = (work) => () => {
    writeFileSync(join(path, "package-0/module-0/file-0.ts"), `// ${++edits}\n`);
    writeFileSync(join(path, `new-${edits}.ts`), `// ${edits}\n`);
    return time(work);
  };
  const run = { ref: "bench/b1", createdAt: 0 };
  const options = { run, branch: "topic", cache: join(folder, "cache") };
  const save = (confined) => saveCheckpoint({ path, repository, copied: [], confined }, options);
  const times = await medians(
    {
      plain: afterEdit(() => save(false)),
      confined: afterEdit(() => save(true)),
      status: afterEdit(() => git(path, "status", "--porcelain")),
    },
    { rounds: 15, warmUp: 3 },
  );
  const row = (measure, taken) => ({
    measure,
    awf: ms(taken),
    beside: `git status ${ms(times.status)}`,
    ...atMost(3, taken / times.status, "git status"),
  });
  return [
    row("A checkpoint of 20,000 files", times.plain),
    row("The same, after a sandboxed agent", times.confined),
  ];
}
