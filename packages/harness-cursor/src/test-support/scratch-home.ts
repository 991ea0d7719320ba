import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";

/** A folder that goes when the test ends. `install` writes a shell script in it. */
export function scratchHome() {
  const home = realpathSync(mkdtempSync(join(tmpdir(), "awf-cursor-")));
  onTestFinished(() => rmSync(home, { recursive: true, force: true }));
  function install(name: string, body = "") {
    const path = join(home, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, `#!/bin/sh\n${body}\n`, { mode: 0o755 });
    return path;
  }
  return { home, install };
}
