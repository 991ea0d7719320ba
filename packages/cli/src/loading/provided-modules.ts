import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

/** What a workflow can import in a folder with nothing installed. Each loads only if imported. */
const PROVIDED: Readonly<Record<string, () => Promise<unknown>>> = {
  "@awf/workflow": () => import("@awf/workflow"),
  zod: () => import("zod"),
  "zod/v4": () => import("zod"),
};

/** Our copies, by specifier, of the packages that `file` has not got installed. */
export function providedModules(file: string): Record<string, unknown> {
  const modules = {};
  for (const [specifier, get] of Object.entries(PROVIDED)) {
    if (!isInstalled(packageOf(specifier), file))
      Object.defineProperty(modules, specifier, { get });
  }
  return modules;
}

function packageOf(specifier: string): string {
  return specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");
}

function isInstalled(name: string, file: string): boolean {
  const folders = createRequire(file).resolve.paths(name) ?? [];
  // pnpm's launchers put awf's own dependencies on NODE_PATH, which `import` does not search.
  const above = folders.filter((folder) => file.startsWith(join(folder, "..", "/")));
  return above.some((folder) => existsSync(join(folder, name, "package.json")));
}
