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
 * awf's own copies, by specifier, of the packages that `file` has not installed. A package that is
 * installed at awf's exact version is replaced too, since the bundled copy loads much faster.
 */
export function providedModules(file: string): Record<string, unknown> {
  const modules = {};
  for (const [specifier, { version, load }] of Object.entries(PROVIDED)) {
    const installed = manifestOf(packageOf(specifier), dirname(file));
    if (installed === undefined || installed.version === version) {
      Object.defineProperty(modules, specifier, { get: () => onlyForImport(specifier, load()) });
    }
  }
  return modules;
}

/** `import` awaits the module. `require` would hand over the promise, with every export missing. */
function onlyForImport(specifier: string, loading: Promise<unknown>): Promise<unknown> {
  return new Proxy(loading, {
    get(promise, name) {
      if (typeof name === "symbol" || name in promise) {
        const member: unknown = Reflect.get(promise, name);
        return typeof member === "function" ? member.bind(promise) : member;
      }
      const names = name === "__esModule" ? "…" : name;
      throw new Error(
        `require() cannot load ${specifier}. Write \`import { ${names} } from "${specifier}"\`, and use \`import\` and \`export\` in each file that leads to it. That works in a .js file too.`,
      );
    },
  });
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
