import { readFileSync, realpathSync } from "node:fs";
import { createRequire, isBuiltin } from "node:module";
import { basename, dirname, join, resolve } from "node:path";
import { importsOf, resolveImport, SCRIPT } from "@awf/client/internal/compiler";
import { foldersAbove, isFile, upToFirstFile } from "@awf/files/internal";
import type { Jiti } from "jiti";
import { parse } from "jsonc-parser";
import { type LoaderOptions, loaderFor } from "../loading/load-file.ts";
import { providedModules } from "../loading/provided-modules.ts";

/**
 * Every path whose content decides what runs when these files load. That is the files themselves,
 * their local imports (even those not yet executed), and the missing files that the loader would
 * prefer if they existed.
 */
export function codePaths(entries: readonly string[], loader: LoaderOptions): string[] {
  const paths = new Set<string>(entries);
  const scanned = new Set<string>();

  function scan(file: string, jiti: Jiti, provided: object): void {
    if (scanned.has(file) || file.includes("/node_modules/")) return;
    scanned.add(file);
    paths.add(file);
    for (const folder of foldersAbove(file)) paths.add(join(folder, "node_modules"));
    for (const specifier of importsOf(file, jiti)) {
      if (isBuiltin(specifier) || Object.hasOwn(provided, specifier)) continue;
      const found = resolveImport(specifier, file, jiti);
      const deciding = /^\.{0,2}(\/|$)/.test(specifier)
        ? candidatesFor(resolve(dirname(file), specifier), found, jiti)
        : [...packageSettings(file), ...(found ? aliasCandidates(found, jiti) : [])];
      for (const path of deciding) paths.add(path);
      if (found && isFile(found)) scan(realpathSync(found), jiti, provided);
    }
  }

  for (const entry of entries.filter(isFile).map((file) => realpathSync(file))) {
    scan(entry, loaderFor(entry, loader), providedModules(entry));
  }
  // A computed import cannot be scanned, so add whatever has loaded so far.
  for (const file of Object.keys(createRequire(import.meta.url).cache)) {
    if (!file.includes("/node_modules/")) paths.add(file);
  }
  return [...paths];
}

/** The names that the loader tries for `base`, up to the one that it finds. */
function candidatesFor(base: string, found: string | undefined, jiti: Jiti): string[] {
  const extensions = [...(jiti.options.extensions ?? []), ".json", ".node"];
  const endings = (stem: string) => extensions.map((extension) => stem + extension);
  const isFolder = found !== undefined && isFile(found) && found.startsWith(`${base}/`);
  const tried = isFolder
    ? [...endings(base), ...endings(join(base, "index")), join(base, "package.json")]
    : [base, ...endings(base), base.replace(/\.([cm]?)js(x?)$/, ".$1ts$2")];
  return upToFirstFile(tried);
}

/**
 * The same for an import through tsconfig's `paths`, which may have left out the file's extension.
 */
function aliasCandidates(found: string, jiti: Jiti): string[] {
  if (found.includes("/node_modules/")) return [];
  const stem = found.replace(SCRIPT, "");
  return candidatesFor(basename(stem) === "index" ? dirname(stem) : stem, found, jiti);
}

/**
 * The nearest package.json and tsconfig.json, either of which can map a package's name to a local
 * file.
 */
function packageSettings(file: string): string[] {
  const upToNearest = (name: string) =>
    upToFirstFile(foldersAbove(file).map((folder) => join(folder, name)));
  const configs = new Set(upToNearest("tsconfig.json"));
  for (const config of configs) {
    if (!isFile(config)) continue;
    for (const name of extendedBy(config)) {
      const path = resolve(dirname(config), name);
      configs.add(path);
      if (!path.endsWith(".json")) configs.add(`${path}.json`);
    }
  }
  return [...upToNearest("package.json"), ...configs];
}

/** The relative paths under `extends`. A missing file counts too, since an agent could create it. */
function extendedBy(tsconfig: string): string[] {
  const settings: { extends?: unknown } | undefined = parse(readFileSync(tsconfig, "utf8"));
  return [settings?.extends]
    .flat()
    .filter((name): name is string => typeof name === "string" && /^\.{1,2}\//.test(name));
}
