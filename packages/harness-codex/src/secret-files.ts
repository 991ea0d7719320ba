import { randomBytes } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { writePrivateFile } from "@awf/harness/internal";

/** Files in `folder` for secrets, which are to be removed as soon as nothing needs them. */
export function secretFiles(folder: string): { hide(text: string): string; removeAll(): void } {
  const paths: string[] = [];
  return {
    hide(text) {
      const path = join(folder, `secret-${randomBytes(6).toString("hex")}`);
      writePrivateFile(path, text);
      paths.push(path);
      return path;
    },
    removeAll() {
      for (const path of paths.splice(0)) rmSync(path, { force: true, recursive: true });
    },
  };
}
