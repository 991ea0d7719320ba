import { isBuiltin } from "node:module";
import { dirname, isAbsolute, resolve, sep } from "node:path";
import { installedManifest, realPath } from "@awf/files/internal";
import { compilerFor, importsOf, resolveImport } from "./compiler.ts";
import { awfHome } from "./folders.ts";
import { processConfigs } from "./process-configs.ts";

/**
 * The paths whose change may change what a configuration exports: its file, the local files that it
 * imports, and the manifest of each package that those import. They are read and not traced,
 * because Node does not tell which ES modules it has loaded.
 */
export function configSources(file: string): string[] {
  const paths = new Set([file]);
  // The `awf` command's loader has already cached the compiled files. A program that only uses the
  // client must leave no copy of its configuration, which may hold a secret.
  const jiti = compilerFor(file, { home: processConfigs.loader && awfHome() });
  const scripts = new Set([realPath(file)]);
  for (const script of scripts) {
    paths.add(script);
    try {
      for (const specifier of importsOf(script, jiti)) add(specifier, script);
    } catch {
      // Running the configuration reports it, and fixing the file changes its own stamp.
    }
  }
  return [...paths];

  function add(specifier: string, importer: string): void {
    // awf's own packages hold nobody's configuration.
    if (isBuiltin(specifier) || specifier.startsWith("@awf/")) return;
    const isPath = specifier.startsWith(".") || isAbsolute(specifier);
    const named = isPath
      ? resolve(dirname(importer), specifier)
      : installedManifest(specifier, importer);
    if (named !== undefined) paths.add(named);
    const found = resolveImport(specifier, importer, jiti);
    const real = found && realPath(found);
    if (real && (isPath || !real.includes(`${sep}node_modules${sep}`))) scripts.add(real);
  }
}
