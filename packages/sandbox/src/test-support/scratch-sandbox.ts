import { mkdirSync, mkdtempSync, realpathSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createProcessOwner, type HarnessProcess } from "@awf/harness";
import { onTestFinished } from "vitest";
import { type Command, openSandbox, type SandboxOptions, type Start } from "../index.ts";

export const WHY_NO_SANDBOX: string | undefined =
  process.versions.node.localeCompare("22.12", "en", { numeric: true }) < 0
    ? `the sandbox runtime needs Node 22.12 or later, and this is ${process.versions.node}`
    : undefined;

/** A user's home with a project in it, whose name would be a pattern if it were read as one. */
export function scratchSandbox(files: Record<string, string> = {}) {
  const home = realpathSync(mkdtempSync("/var/tmp/awf-sandbox-test-"));
  const cwd = join(home, "it's [a] project");
  const env = { HOME: home, PATH: "/usr/bin:/bin" };
  const owner = createProcessOwner({ token: home, cleanUp: [home] });
  onTestFinished(owner.endAll);
  mkdirSync(cwd);
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), text);
  }

  const at = (...names: string[]) => names.map((name) => join(cwd, name));
  const open = (options: Partial<SandboxOptions> = {}) =>
    openSandbox({
      cwd,
      project: cwd,
      env,
      grant: { write: ["."] },
      program: "/bin/sh",
      home: join(home, ".awf", "home"),
      folder: join(home, ".awf", "attempt"),
      gitFolders: [],
      hidden: [join(home, ".awf"), ...at(".awf")],
      guarded: at("flow.ts", "awf.config.ts", ".env", "node_modules"),
      settings: at(".git", ".claude"),
      ...options,
    });

  async function wrap(
    script: string,
    options: Partial<SandboxOptions> = {},
    start: Partial<Start> = {},
  ): Promise<Command> {
    const nothing = { needs: { domains: [], files: {} }, read: [], write: [] };
    const enclosure = await (await open(options)).prepare({ ...nothing, ...start });
    const whole = { ...env, ...options.env, ...enclosure.env };
    return enclosure.wrap({ command: "/bin/bash", args: ["--norc", "-c", script], env: whole });
  }

  const spawn = ({ command, args, env }: Command) => owner.spawner({ cwd, env })(command, args);
  const inside = async (...how: Parameters<typeof wrap>) => output(spawn(await wrap(...how)));
  const outside = (script: string) => output(spawn({ command: "sh", args: ["-c", script], env }));
  return { home, cwd, env, at, open, wrap, spawn, inside, outside };
}

/** Shell commands that print the name of each file which they could write. */
export function writing(...names: string[]): string {
  return `for f in ${names.join(" ")}; do (mkdir -p "$(dirname $f)"; rm -rf $f; echo x > $f) 2>/dev/null && echo $f; done; true`;
}

async function output(child: HarnessProcess): Promise<string[]> {
  const lines: string[] = [];
  for await (const line of child.lines) lines.push(line);
  const { code, stderr } = await child.exited;
  if (code !== 0) throw new Error(`Exited ${code}: ${stderr}`);
  return lines;
}
