import { execFile } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { saveCheckpoint } from "../../../packages/git/dist/internal.js";
import { ms, timeAtMost } from "../report.mjs";
import { interleave, medianOf, time } from "../sampling.mjs";

const FOLDERS = 1000;
const FILES_IN_EACH = 20;

/** Milliseconds of CPU that this process and its ended children have used. Only Linux has the latter. */
function cpuTime() {
  if (process.platform !== "linux") return Number.NaN;
  const { user, system } = process.cpuUsage();
  const fields = readFileSync("/proc/self/stat", "utf8").split(") ").at(-1)?.split(" ") ?? [];
  return (user + system) / 1000 + (Number(fields[13]) + Number(fields[14])) * 10;
}

/**
 * A worktree of 20,000 files, of which one is edited and one added before each sample. Both
 * contenders are called from this process. `confined` is a worktree that a sandboxed agent has written.
 * The children's CPU time comes in ticks of 10 ms, so that figure is a mean.
 * @param {import("../catalogue.mjs").Context} context
 */
export async function measure({ folder }) {
  const [repository, path] = [join(folder, "project"), join(folder, "worktree")];
  /** @type {(cwd: string, ...args: string[]) => Promise<unknown>} */
  const git = (cwd, ...args) => promisify(execFile)("git", args, { cwd });
  for (let n = 0; n < FOLDERS; n++) {
    const inner = join(repository, `package-${n % 40}`, `module-${n}`);
    mkdirSync(inner, { recursive: true });
    for (let file = 0; file < FILES_IN_EACH; file++)
      writeFileSync(join(inner, `file-${file}.ts`), `export const n = ${n}.${file};\n`);
  }
  const settings = [
    "-c",
    "user.name=bench",
    "-c",
    "user.email=bench@example.com",
    "-c",
    "gc.auto=0",
  ];
  await git(repository, "init", "-q");
  await git(repository, "add", "-A");
  await git(repository, ...settings, "commit", "-q", "-m", "first");
  await git(repository, "repack", "-adq");
  await git(repository, "worktree", "add", "-q", "-b", "topic", path);

  let edits = 0;
  /** @param {() => unknown} work */
  const afterEdit = (work) => async () => {
    writeFileSync(join(path, "package-0/module-0/file-0.ts"), `// ${++edits}\n`);
    writeFileSync(join(path, `new-${edits}.ts`), `// ${edits}\n`);
    const before = cpuTime();
    return { elapsed: await time(work), cpu: cpuTime() - before };
  };
  const run = { ref: "bench/b1", createdAt: 0 };
  const options = { run, branch: "topic", cache: join(folder, "cache") };
  /** @param {boolean} confined */
  const save = (confined) => saveCheckpoint({ path, repository, copied: [], confined }, options);
  const samples = await interleave(
    {
      plain: afterEdit(() => save(false)),
      confined: afterEdit(() => save(true)),
      status: afterEdit(() => git(path, "status", "--porcelain")),
    },
    { rounds: 15, warmUp: 3 },
  );
  /** @param {keyof typeof samples} name */
  const elapsed = (name) => medianOf(samples[name], "elapsed");
  /** @param {keyof typeof samples} name */
  const cpu = (name) => samples[name].reduce((sum, it) => sum + it.cpu, 0) / samples[name].length;
  /**
   * @param {string} measure
   * @param {keyof typeof samples} name
   * @param {typeof elapsed} of
   */
  const row = (measure, name, of) => ({
    measure,
    awf: ms(of(name)),
    beside: `git status ${ms(of("status"))}`,
    ...timeAtMost(3, of(name), of("status"), "git status"),
  });
  /**
   * @param {string} measure
   * @param {keyof typeof samples} name
   */
  const rows = (measure, name) => [
    row(measure, name, elapsed),
    ...(Number.isNaN(cpu(name)) ? [] : [row(`${measure}, CPU time`, name, cpu)]),
  ];
  return [
    ...rows("A checkpoint of 20,000 files", "plain"),
    ...rows("The same after a sandboxed agent", "confined"),
  ];
}
