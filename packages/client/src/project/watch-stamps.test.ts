import { mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { stampFiles } from "./file-stamps.ts";
import { watchStamps } from "./watch-stamps.ts";

function write(file: string, text: string): void {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
}

test.for<[string, (file: string) => void]>([
  ["is edited", (file) => write(file, "edited")],
  [
    "is replaced by a rename",
    (file) => {
      write(`${file}.new`, "new");
      renameSync(`${file}.new`, file);
    },
  ],
  [
    "is checked out again with its folder",
    (file) => {
      rmSync(dirname(file), { recursive: true });
      write(file, "again");
    },
  ],
])("tells of a change from before the watch, and then of a file that %s", async ([, change]) => {
  const root = mkdtempSync(join(tmpdir(), "awf-watch-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const file = join(root, "flows", "flow.ts");
  const stamps = stampFiles([file], Infinity);
  write(file, "first");
  const watcher = { changed: vi.fn(), failed: vi.fn() };
  onTestFinished(await watchStamps(stamps, watcher));
  await expect.poll(() => watcher.changed).toHaveBeenCalledTimes(1);

  change(file);
  await expect.poll(() => watcher.changed).toHaveBeenCalledTimes(2);
  expect(watcher.failed).not.toHaveBeenCalled();
});

test("tells of a missing file that comes back with its folder", async () => {
  const root = mkdtempSync(join(tmpdir(), "awf-watch-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const file = join(root, "flows", "nightly", "flow.ts");
  const watcher = { changed: vi.fn(), failed: vi.fn() };
  // The stale stamp brings a first call, which shows that the watch has begun.
  const stamps = { ...stampFiles([file], Infinity), [join(root, "other.ts")]: "stale" };
  onTestFinished(await watchStamps(stamps, watcher));
  await expect.poll(() => watcher.changed).toHaveBeenCalledTimes(1);

  write(file, "back");
  await expect.poll(() => watcher.changed).toHaveBeenCalledTimes(2);
});
