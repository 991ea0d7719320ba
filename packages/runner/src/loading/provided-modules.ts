import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import zod from "zod/package.json" with { type: "json" };
import awf from "../../package.json" with { type: "json" };

interface Provided {
  readonly version: string;
  load(): Promise<unknown>;
}

/** What a workflow can import in a folder with nothing installed. Each loads only if imported. */
const PROVIDED: Readonly<Record<string, Provided>> = {
  "@awf/workflow": { version: awf.version, load: () => import("@awf/workflow") },
  "@awf/testing": { version: awf.version, load: () => import("@awf/testing") },
  "@awf/harness": { version: awf.version, load: () => import("@awf/harness") },
  zod: { version: zod.version, load: () => import("zod") },
  "zod/v4": { version: zod.version, load: () => import("zod") },
};

/**
 * Our copies, by specifier, of the packages that `file` has not got installed. One installed at our
 * very version is ours too: it is the same code, and bundled it loads in a fraction of the time.
 */
export function providedModules(file: string): Record<string, unknown> {
  const modules = {};
  for (const [specifier, { version, load }] of Object.entries(PROVIDED)) {
    const installed = manifestOf(packageOf(specifier), dirname(file));
    if (installed === undefined || installed.version === version) {
      Object.defineProperty(modules, specifier, { get: load });
    }
  }
  return modules;
}

function packageOf(specifier: string): string {
  return specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");
}

/** Searches as `import` does. `require` would find awf's own dependencies on pnpm's NODE_PATH. */
function manifestOf(name: string, folder: string): { readonly version?: string } | undefined {
  try {
    return JSON.parse(readFileSync(join(folder, "node_modules", name, "package.json"), "utf8"));
  } catch {
    return dirname(folder) === folder ? undefined : manifestOf(name, dirname(folder));
  }
}
