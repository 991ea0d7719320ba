import { mkdir, mkdtemp, realpath, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";

export type Files = Record<string, string | Uint8Array>;

/** A project's folder with these files, and a home for awf beside it. Both go when the test ends. */
export async function scratchFolder(files: Files): Promise<{ dir: string; home: string }> {
  const root = await realpath(await mkdtemp(join(tmpdir(), "awf-runner-")));
  onTestFinished(() => rm(root, { recursive: true, force: true, maxRetries: 5 }));
  const dir = join(root, "project");
  await mkdir(dir);
  for (const [path, content] of Object.entries(files)) {
    await mkdir(dirname(join(dir, path)), { recursive: true });
    await writeFile(join(dir, path), content);
  }
  return { dir, home: join(root, "home") };
}
