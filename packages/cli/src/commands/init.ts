import { constants, copyFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { AwfError, messageOf } from "@awf/core";
import { stdout } from "../terminal/output.ts";

// Relative to the bundle, which is flat.
const TEMPLATES = fileURLToPath(new URL("../templates", import.meta.url));
const FILES = ["hello.ts", "hello.test.ts", "hello.rehearsal.ts"];

export async function init({ cwd = process.cwd() }: { readonly cwd?: string }): Promise<number> {
  for (const name of FILES) {
    stdout.lines([copy(name, cwd) ? `✓ wrote ${name}` : `· kept ${name}, which is already there`]);
  }
  stdout.lines([
    "",
    "Try it with no login:  awf run hello.ts --rehearse hello.rehearsal.ts",
    "Run it on your own:    awf run hello.ts -- --runtime claude",
    "Test it:               npx vitest run   (needs vitest, @awf/workflow and @awf/testing)",
  ]);
  return 0;
}

function copy(name: string, folder: string): boolean {
  try {
    copyFileSync(join(TEMPLATES, name), join(folder, name), constants.COPYFILE_EXCL);
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EEXIST") return false;
    const next = "Choose a folder that you can write, with --cwd.";
    throw new AwfError("unwritable", `${name} was not written: ${messageOf(error)}. ${next}`);
  }
}
