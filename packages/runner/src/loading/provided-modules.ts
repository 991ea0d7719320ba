import { readFileSync } from "node:fs";
import { installedManifest } from "@awf/files/internal";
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
    const installed = manifestOf(specifier, file);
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

function manifestOf(
  specifier: string,
  importer: string,
): { readonly version?: string } | undefined {
  const manifest = installedManifest(specifier, importer);
  try {
    return manifest === undefined ? undefined : JSON.parse(readFileSync(manifest, "utf8"));
  } catch {
    // A broken install is as good as none.
    return undefined;
  }
}
