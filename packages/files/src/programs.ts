import { accessSync, constants } from "node:fs";
import { delimiter, resolve } from "node:path";
import { isFile } from "./paths.ts";

interface Environment {
  readonly PATH?: string;
}

/** The folders on `PATH`, made absolute. An empty entry is left out. */
export function pathFolders({ PATH = "" }: Environment): string[] {
  return PATH.split(delimiter).flatMap((folder) => (folder ? resolve(folder) : []));
}

/** The first program of this name on `PATH`. */
export function findProgram(name: string, env: Environment): string | undefined {
  return pathFolders(env)
    .map((folder) => resolve(folder, name))
    .find(isProgram);
}

export function isProgram(path: string): boolean {
  try {
    if (!isFile(path)) return false;
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
