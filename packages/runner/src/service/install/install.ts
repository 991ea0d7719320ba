import { createHash } from "node:crypto";
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { awfHome } from "@awf/client/coordinator";
import { tellService } from "@awf/client/internal";
import {
  type AwfCommand,
  askService,
  serviceFolder,
  serviceLog,
} from "@awf/client/internal/service";
import { AwfError } from "@awf/core";
import { shellWords } from "@awf/core/internal";
import { launchd } from "./launchd.ts";
import type { ServiceManager } from "./service-manager.ts";
import { systemd } from "./systemd.ts";

export interface Installation {
  readonly file: string;
  readonly text: string;
  readonly advice?: string;
}

/** The file that has the system run `awf service run` for this awf's home. */
export function installation(
  { node, awf }: AwfCommand,
  platform: NodeJS.Platform = process.platform,
): Installation {
  const { file, text, advice } = managerOn(platform);
  const env = { AWF_HOME: awfHome(), PATH: process.env.PATH ?? "" };
  const command = { words: [node, awf, "service", "run"], env, logFile: serviceLog() };
  return { file, text: text(command), advice };
}

export function installedFile(): string | undefined {
  const { file } = managerOn(process.platform);
  return existsSync(file) ? file : undefined;
}

/**
 * Installs and starts the service, replacing an earlier installation. A failure leaves no file
 * behind.
 */
export async function installService(awf: AwfCommand): Promise<Installation> {
  const installed = installation(awf);
  // A temporary service keeps the runs' variables meanwhile, and the new one takes them over.
  const kept = installedFile() === undefined ? undefined : await askService("stop", {});
  await uninstallService();
  for (const news of kept ?? []) await tellService(news, { start: true, awf });
  mkdirSync(serviceFolder(), { recursive: true, mode: 0o700 });
  mkdirSync(dirname(installed.file), { recursive: true });
  writeFileSync(installed.file, installed.text);
  for (const command of managerOn(process.platform).start) {
    const problem = await problemOf(command);
    if (problem === undefined) continue;
    rmSync(installed.file);
    throw new AwfError(
      "unreachable",
      `\`${shellWords(command)}\` failed, so nothing is installed: ${problem}\nWhere there is no service manager, have something else keep \`awf service run\` running.`,
    );
  }
  return installed;
}

/** Stops the service and removes its file. Returns the file's path, if there was one. */
export async function uninstallService(): Promise<string | undefined> {
  const file = installedFile();
  if (file === undefined) return undefined;
  for (const command of managerOn(process.platform).stop) await problemOf(command);
  rmSync(file);
  return file;
}

function managerOn(platform: NodeJS.Platform): ServiceManager {
  const home = awfHome();
  // Each AWF_HOME has a service of its own.
  const mark = createHash("sha256").update(home).digest("hex").slice(0, 8);
  const name = home === awfHome({ HOME: homedir() }) ? "awf" : `awf-${mark}`;
  return platform === "darwin"
    ? launchd(name, homedir(), process.getuid?.() ?? 0)
    : systemd(name, process.env.XDG_CONFIG_HOME || join(homedir(), ".config"));
}

async function problemOf([program = "", ...args]: readonly string[]): Promise<string | undefined> {
  const { execa } = await import("execa");
  const { failed, stderr, code, shortMessage } = await execa(program, args, { reject: false });
  if (!failed) return undefined;
  return code === "ENOENT" ? `${program} is not on PATH.` : stderr || shortMessage;
}
